"""Today's program against what each release left in its folder."""

import json
import re
from pathlib import Path

import pytest

from cli.app.table.commands import find_command
from cli.settings import SettingsFile
from engine import Game, Move, Setup
from engine.bots import bot_for
from iota_net.codes import table_secret
from iota_net.storage.home import Home
from tests.compat import public_names
from tests.compat.releases import COMMITS, recorded
from tests.end_to_end import ssh_client
from tests.programs import run, run_json

BOT = ("--autoplay", "easy", "--pace", 0)
SAVES = [(version, kind) for version in COMMITS for kind in recorded(version, "saves")]
BOT_GAMES = [
    pytest.param(record, id="-".join([version, record["setup"]["rules"], *record["levels"]]))
    for version in ("1.0", "1.1")  # 1.2 has the same bots
    for record in recorded(version, "bots")
]
SHARES = 3
"""A game with `expert` is the longest work in the suite, so workers share its turns."""
PUBLIC = {version: recorded(version, "public") for version in COMMITS}


@pytest.fixture(params=COMMITS)
def public(request):
    return PUBLIC[request.param]


def without_news(today, old):
    """Today's JSON may have more fields."""
    if isinstance(old, dict):
        return {name: without_news(today[name], value) for name, value in old.items()}
    if isinstance(old, list):
        return [without_news(*pair) for pair in zip(today, old, strict=True)]
    return today


def test_a_code_stands_for_the_same_key(public):
    secrets = public["table secrets"]
    assert {code: table_secret(code).decode() for code in secrets} == secrets


@pytest.mark.parametrize(("version", "kind"), SAVES)
def test_a_save_opens_whole_and_so_do_the_settings_beside_it(released_home, version, kind):
    home, expected = released_home(version, kind), recorded(version, "saves")[kind]
    listed = run_json("games", home=home)[0]
    listed["path"] = Path(listed["path"]).name
    assert listed.items() >= expected["games"].items()
    assert run_json("replay", home=home).items() >= expected["replay"].items()
    if kind not in ("local", "family"):
        assert SettingsFile(Home(home)).values.name == listed["player"]


def test_a_local_game_is_played_to_its_end(released_home):
    home = released_home("1.0", "local")
    assert run("resume", *BOT, home=home).returncode == 0
    record = run_json("replay", home=home)
    assert (record["finished"], record["turns"][0]["move"]) == (True, "Ox4@1,0")


def test_two_old_keys_get_their_seats_and_the_pending_move_is_the_one_played(released_home, piped):
    homes = [released_home("1.0", "pending-host"), released_home("1.0", "pending")]
    assert [each.finish() for each in [piped("resume", *BOT, home=h) for h in homes]] == [0, 0]
    first, second = (run_json("replay", home=home) for home in homes)
    assert first == second
    assert (first["finished"], first["turns"][1]["move"]) == (True, "pass")


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("record", BOT_GAMES)
def test_the_bots_keep_their_moves(record, share):
    game = Game.start(Setup(**record["setup"]))
    for number, move in enumerate(record["moves"]):
        if number % SHARES == share:
            assert str(bot_for(record["levels"][game.to_move])(game.view(game.to_move))) == move
        game = game.play(Move.parse(move))
    assert game.digest == record["digest"]


def test_every_python_name_keeps_its_value_or_takes_the_same_arguments(public):
    today = public_names.describe()
    for name, old in public["python"].items():
        if isinstance(old, list):
            assert today[name][: len(old)] == old, name
            assert all(default is not None for *_, default in today[name][len(old) :]), name
        else:
            assert today[name] == old, name


@pytest.mark.parametrize("command", PUBLIC["1.2"]["flags"])
def test_every_command_keeps_its_flags(command):
    offered = re.findall(r"--[a-z-]+", run(*command.split(), "--help").stdout)
    for public in PUBLIC.values():
        assert set(offered) >= set(public["flags"].get(command, ()))


def test_plain_mode_keeps_its_words(public):
    meanings = [{find_command(word)[0] for word in words} for words in public["plain words"]]
    assert all(len(each) == 1 for each in meanings)
    assert len(set().union(*meanings) - {None}) == len(meanings)


def test_a_save_of_format_2_opens_whole():
    save = Path(__file__).with_name("format_2") / "amended.iota"
    expected = json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))
    assert len({event["type"] for event in expected["events"]}) == 4
    assert run_json("replay", save).items() >= expected.items()


@pytest.mark.parametrize(
    "answer", recorded("1.1", "answers"), ids=lambda answer: " ".join(answer["words"])
)
def test_a_date_keeps_its_puzzle_and_a_question_its_answer(answer):
    assert without_news(run_json(*answer["words"]), answer["json"]) == answer["json"]


def test_a_table_is_listed_with_the_same_keys(piped):
    piped("host", "--port", 0, "--name", "Anna").join_words()
    (listed,), old = run_json("tables"), PUBLIC["1.1"]["tables"]
    assert listed.items() >= (old | {"port": listed["port"]}).items()


def test_a_family_keeps_its_settings_its_statistics_and_its_streak(released_home):
    home, old = released_home("1.1", "family"), recorded("1.1", "family")
    file = SettingsFile(Home(home))
    assert {name: getattr(file.values, name) for name in old["settings"]} == old["settings"]
    assert not file.faults
    assert without_news(run_json("stats", home=home), old["stats"]) == old["stats"]
    day = ("puzzle", "--date", "2029-01-01")
    position = run_json(*day, home=home)
    asked = [
        word for key in ("board", "hand", "rules", "pile") for word in (f"--{key}", position[key])
    ]
    told = run(*day, input=run_json("analyze", *asked)["move"], home=home).stdout
    assert f"Streak: {old['streak'] + 1}." in told
    assert f"Best streak: {old['best streak']}." in told


def test_a_seat_that_was_taken_is_played_to_the_end(released_home, piped):
    home, before = (
        released_home("1.1", "latecomer"),
        recorded("1.1", "saves")["latecomer"]["replay"],
    )
    assert piped("resume", *BOT, home=home).finish() == 0
    record = run_json("replay", home=home)
    assert (record["finished"], len(before["events"])) == (True, 4)
    assert record["turns"][: len(before["turns"])] == before["turns"]


@pytest.mark.skipif(bool(ssh_client.WHY_NOT), reason=ssh_client.WHY_NOT or "")
@pytest.mark.parametrize("kind", ["ssh", "stranded"])
def test_guests_by_ssh_come_back_to_their_seats_by_the_same_line(
    released_home, piped, tmp_path, kind
):
    old = recorded("1.1", "ssh")[kind]
    host = piped("resume", *BOT, home=released_home("1.1", kind))
    ssh = ssh_client.Invited(host, tmp_path)
    assert (ssh.port, old["fingerprint"] in host.output) == (old["port"], True)
    guests = {name: piped(**ssh.options(name, "-T", password=old["code"])) for name in old["hands"]}
    for name, guest in guests.items():
        guest.expect("The players")
        guest.send("hand")
        assert guest.expect("Your hand") == old["hands"][name]
    for guest in guests.values():
        guest.send("pass\n" * 30)
    host.expect("The game is over")
