"""An action that is added to the model appears in both consoles."""

import sys

WITH_A_GREETING = """
from cli.app.table.action import Action
from cli.app.table.actions import ACTIONS
from iota_net.protocol.messages import Say
ACTIONS["wave"] = Action(
    id="wave", label="wave", words="wave", usage="wave: greet", effect=lambda seat, _: Say("o/")
)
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


def test_on_the_screen(pty):
    screen = pty(*HOST, command=COMMAND, size=(120, 40))
    screen.click("wave")
    screen.expect("Anna: o/")
