"""What is added to the application appears in every front end, which decide nothing themselves."""

import ast
import sys
from collections import Counter

from tests.cli.guests.phone import Link, Phone
from tests.programs import ROOT

WITH_A_GREETING = """
import cli.app.menu as menu
from cli.app.form import Form
from cli.app.rows import choice
from cli.app.table.action import Action
from cli.app.table.actions import ACTIONS
from iota_net.protocol.messages import Say

ACTIONS["wave"] = Action(
    id="wave", label="wave", words="wave", usage="wave: greet", effect=lambda seat, _: Say("o/")
)

class Tea(Form):
    heading, sort = "Kettle", "black"
    def rows(self):
        sorts = {"black": "Assam", "green": "Sencha"}
        return [choice("Sort", "", sorts, self.sort, lambda sort: setattr(self, "sort", sort))]

menu.make_tea = lambda front_end: front_end.show(Tea(front_end))
menu.ENTRIES.append(menu.MenuEntry("Tea", "Put the kettle on.", "menu:make_tea"))
from cli.main import main
main()
"""
HOST = ("host", "--port", 0, "--name", "Anna")
COMMAND = [sys.executable, "-c", WITH_A_GREETING]


def test_in_plain_mode(piped):
    host = piped(*HOST, command=COMMAND)
    host.send("help\nwave")
    host.expect("wave: greet")
    host.expect("Anna: o/")
    menu = piped("--plain", command=COMMAND)
    menu.send("Tea\n1")
    menu.expect("1) Sort: Sencha.")


def test_on_the_screen(pty):
    screen = pty(*HOST, command=COMMAND, size=(120, 40))
    screen.click("wave")
    screen.expect("Anna: o/")
    menu = pty(command=COMMAND)
    menu.click("Tea")
    menu.click("Assam")
    menu.expect("Kettle", "Sencha")


def test_on_the_page(piped):
    host = piped(*HOST, "--web-port", 0, command=COMMAND)
    page = Phone(Link.shown_by(host)).join("Boris")
    page.tap("set-up")
    page.tap("answer wave")
    host.expect("Boris: o/")
    page.tap("home")
    page.choose("Tea", "Sort")
    page.expect("Sencha")
    page.sleep()
    host.send("quit")
    assert host.finish() == 0


def nodes_in(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        yield from ((path.name, node) for node in ast.walk(ast.parse(path.read_bytes())))


def test_no_front_end_compares_an_id_or_reads_a_status():
    def is_called(node, *names):
        return isinstance(node, ast.Attribute) and node.attr in names

    found = [
        (file, node.lineno)
        for file, node in nodes_in("cli/screen", "cli/plain", "cli/page")
        if is_called(node, "status", "session")
        or (isinstance(node, ast.Compare) and is_called(node.left, "id"))
    ]
    assert found == []


def test_each_class_has_a_name_of_its_own():
    nodes = nodes_in("engine", "iota_net", "cli")
    names = Counter(node.name for _file, node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
