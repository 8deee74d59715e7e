"""Today's program and release 1.0 at one table. `.ci/run` installs that release."""

import os

import pytest

from engine import RULE_SETS
from tests.programs import run_json

RELEASED = os.environ.get("IOTA_RELEASED")
BOT = ("--autoplay", "medium", "--pace", 0)

pytestmark = pytest.mark.skipif(not RELEASED, reason="IOTA_RELEASED does not name iota 1.0")


@pytest.fixture
def start(piped, tmp_path, monkeypatch):
    """Names that begin with Old run the release."""
    monkeypatch.delenv("IOTA_TEST_DISCOVERY_PORT")

    def start(name, command, *words):
        old = {"command": [RELEASED], "PYTHONPATH": None} if name.startswith("Old") else {}
        named = ("--name", name) if command in ("host", "join") else ()
        return piped(command, *named, *words, home=tmp_path / name, **old)

    return start


@pytest.fixture
def all_agree(start):
    """Each reads its own save with its own program."""

    def check(**programs):
        assert [program.finish() for program in programs.values()] == [0] * len(programs)
        assert not any("breaks the rules" in program.output for program in programs.values())
        endings = {start(name, "replay").expect("Scores: ") for name in programs}
        records = [run_json("replay", home=program.home) for program in programs.values()]
        assert (len(endings), records[0]["finished"]) == (1, True)
        assert records == [records[0]] * len(records)

    return check


def test_it_is_the_release(start):
    assert start("Old", "--version").expect("iota") == "iota 1.0.0"


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("host_name", ["OldHost", "NewHost"])
def test_a_whole_game_with_guests_and_spectators_of_both(start, all_agree, host_name, rules):
    terms = ("--port", 0, "--seats", 4, "--bots", "hard", "--rules", rules)
    programs = {host_name: start(host_name, "host", *terms, *BOT)}
    code, address = programs[host_name].join_words()
    for name in ("OldSpectator", "NewSpectator"):
        programs[name] = start(name, "join", code, address, "--watch", *BOT)
        programs[host_name].expect(f"{name} is watching")
    programs |= {
        name: start(name, "join", code, address, *BOT) for name in ("OldGuest", "NewGuest")
    }
    all_agree(**programs)


@pytest.mark.parametrize(("first", "heir"), [("Old", "New"), ("New", "Old")])
def test_either_takes_over_from_the_other_who_then_returns(start, all_agree, first, heir):
    host = start(first, "host", "--port", 0, "--seats", 2, "--seed", "a", "--short")
    guest = start(heir, "join", *host.join_words(), *BOT)
    host.send("pass")
    host.expect(f"{heir} lays")
    guest.expect(f"{heir} lays")
    host.process.kill()
    guest.expect(f"{heir} is now the host")
    all_agree(**{first: start(first, "resume", *BOT), heir: guest})


@pytest.mark.parametrize(("first", "second"), [("Old", "New"), ("New", "Old")])
def test_chat_hints_and_a_rematch_cross_over(start, all_agree, first, second):
    host = start(first, "host", "--port", 0, "--seats", 2)
    guest = start(second, "join", *host.join_words())
    host.expect("The players")
    guest.expect("The players")
    for name, program, other in ((first, host, guest), (second, guest, host)):
        program.send("say привет")
        other.expect(f"{name}: привет")
    for program in (host, guest):
        program.send("hint\n" + "pass\n" * 3 + "rematch\n" + "pass\n" * 3)
    all_agree(**{first: host, second: guest})
    assert f"{first} takes a hint" in guest.output
    assert len(run_json("games", home=guest.home)) == 2


@pytest.mark.parametrize("host_name", ["Old", "New"])
def test_each_new_action_says_who_must_update(start, all_agree, host_name):
    other = "New" if host_name == "Old" else "Old"
    programs = {
        host_name: start(host_name, "host", "--port", 0, "--bots", "easy", "--short", "--pace", 0)
    }
    where = programs[host_name].join_words()
    programs[other] = start(other, "join", *where, "--pace", 0)
    new, host = programs["New"], programs[host_name]
    host.expect(f"{other} joins")
    new.send("name Zoya" if host_name == "Old" else "ahead New 100")
    new.expect("Who must update: Old.")
    host.send("start")
    for word in ("undo", "resign"):
        new.send(word)
        new.expect("Who must update: Old.")
    start("NewLate", "join", *where, "--take", "easy").expect("Who must update: Old.")
    for program in programs.values():
        program.send("pass\n" * 40)
    all_agree(**programs)


def test_an_old_spectator_is_sent_away_before_an_amendment(start):
    host = start("New", "host", "--port", 0, "--seats", 2, "--bots", "easy", "--seed", "a")
    where = host.join_words()
    spectator = start("Old", "join", *where, "--watch")
    host.expect("Old is watching")
    host.send("pass\nundo")
    assert (spectator.finish(), "breaks the rules" in spectator.output) == (1, False)
    start("Old", "join", *where, "--watch").expect("you must upgrade")


def test_the_release_opens_a_save_of_ours_with_no_amendment_and_says_why_not_otherwise(
    start, piped, tmp_path
):
    for lines, told in (("pass", "not finished"), ("pass\nundo", "newer version")):
        new = start("New", "play", "--pace", 0)
        new.send(f"{lines}\nquit")
        new.finish()
        latest = run_json("games", home=tmp_path / "New")[0]["path"]
        start("Old", "replay", latest).expect(told)
