"""What the host chose is what The same table again brings back."""

import json

import pytest

from cli.app.table.last_table import last_table
from cli.failure import Failure
from iota_net.storage.home import Home
from tests.cli.guests.conftest import HOST, quit_table
from tests.programs import wait_until


def test_a_quit_from_the_lobby_keeps_the_page_and_every_head_start(table, phone, home):
    host = table("--head-start", "Gleb=20")
    boris, vera = (phone(host.link).join(name) for name in ("Boris", "Vera"))
    wait_until(lambda: "Boris joins" in host.output and "Vera joins" in host.output)
    host.send("ahead Boris 50\nahead Vera 70")
    vera.expect("head start 70")
    vera.quit()
    host.expect("Vera leaves")
    quit_table(host)
    plan = last_table(Home(home))
    assert (plan.ways, plan.head_starts) == (("web",), {"Gleb": 20, "Boris": 50, "Vera": 70})
    assert boris.ending()["why"] == "closed"


def test_changes_count_if_they_stand_also_after_a_resume(piped, home):
    host = piped(*HOST, "--match", "--short", "--bots", "easy")
    host.send("start\n" + "pass\n" * 30)
    host.expect("Type rematch")
    host.send("change classic\nchange yotta\nquit")
    host.finish()
    assert last_table(Home(home)).terms.rules == "yotta"
    host = piped("resume", "--pace", 0)
    host.expect("Type rematch")
    host.send("change full\nahead Anna 30\nquit")
    host.finish()
    plan = last_table(Home(home))
    assert (plan.terms.short, plan.head_starts, plan.ways) == (False, {"Anna": 30}, ("web",))


@pytest.mark.parametrize(
    "text",
    ['{"code": "1234', '{"cdoe": "123456789"}', json.dumps({"code": "", "bots": ["x"]})],
)
def test_a_damaged_file_opens_no_table_and_is_not_overwritten(piped, home, text):
    home.mkdir()
    (home / "last-table.json").write_text(text, encoding="utf-8")
    with pytest.raises(Failure, match="cannot be read"):
        last_table(Home(home))
    host = piped(*HOST, "--code", "123456789")
    host.expect("is kept as last-table.json.damaged")
    assert (home / "last-table.json.damaged").read_text(encoding="utf-8") == text
    assert last_table(Home(home)).code == "123456789"
