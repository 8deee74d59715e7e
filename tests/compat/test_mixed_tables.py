"""Today's program and each release at one table. `.ci/run` installs the releases."""

import pytest

from engine import RULE_SETS
from tests.compat.releases import COMMITS
from tests.programs import run_json

BOT = ("--autoplay", "medium", "--pace", 0)

only_1_0 = pytest.mark.parametrize("version", ["1.0"])
only_1_1 = pytest.mark.parametrize("version", ["1.1"])


@pytest.fixture(params=COMMITS)
def version(request):
    return request.param


@pytest.fixture
def start(piped, released, version, tmp_path, monkeypatch):
    """Names that begin with Old run the release."""
    release = released(version)
    if version == "1.0":  # it knows only the usual port
        monkeypatch.delenv("IOTA_TEST_DISCOVERY_PORT")

    def start(name, command, *words):
        old = release if name.startswith("Old") else {}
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


def test_it_is_the_release(start, version):
    assert start("Old", "--version").expect("iota") == f"iota {version}.0"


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


@only_1_0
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


@only_1_0
def test_an_old_spectator_is_sent_away_before_an_amendment(start):
    host = start("New", "host", "--port", 0, "--seats", 2, "--bots", "easy", "--seed", "a")
    where = host.join_words()
    spectator = start("Old", "join", *where, "--watch")
    host.expect("Old is watching")
    host.send("pass\nundo")
    assert (spectator.finish(), "breaks the rules" in spectator.output) == (1, False)
    start("Old", "join", *where, "--watch").expect("you must upgrade")


@only_1_0
def test_the_release_opens_a_save_of_ours_with_no_amendment_and_says_why_not_otherwise(
    start, piped, tmp_path
):
    for lines, told in (("pass", "not finished"), ("pass\nundo", "newer version")):
        new = start("New", "play", "--pace", 0)
        new.send(f"{lines}\nquit")
        new.finish()
        latest = run_json("games", home=tmp_path / "New")[0]["path"]
        start("Old", "replay", latest).expect(told)


@only_1_1
@pytest.mark.parametrize(("first", "second"), [("Old", "New"), ("New", "Old")])
def test_every_kind_of_amendment_crosses_over(start, all_agree, first, second):
    host = start(first, "host", "--port", 0, "--bots", "5", "--short", "--seed", "a", "--pace", 0)
    where = host.join_words()
    guest = start(second, "join", *where, "--pace", 0)
    host.expect(f"{second} joins")
    host.send(f"ahead {second} 40\nstart")
    guest.expect("The players")
    late = start(f"{second}Late", "join", *where, "--take", "Level 5 bot", "--pace", 0)
    for program in (host, guest):
        program.expect("asks to take")
        program.send("yes")
    host.expect(f"{second}Late takes")
    host.send("pass\nundo")
    for program in (guest, late):
        program.expect("asks to take back")
        program.send("yes")
    guest.expect("takes back")
    guest.send("resign")
    for program in (host, late):
        program.expect(f"{second} resigns")
        program.send("pass\n" * 40)
    all_agree(**{first: host, f"{second}Late": late})
    kinds = [event["type"] for event in run_json("replay", home=host.home)["events"]]
    assert kinds == ["head-start", "seat-change", "take-back", "resignation"]


@only_1_1
def test_the_release_plays_on_in_an_amended_save_of_ours(start):
    new = start("New", "play", "--short", "--pace", 0)
    new.send("pass\nundo\nquit")
    new.finish()
    old = start("Old", "resume", run_json("games", home=new.home)[0]["path"], *BOT)
    old.expect("The game is over")
