"""Today's program against what release 1.0 left in `release_1_0/`."""

import json
import re
import shutil
from pathlib import Path

import msgpack
import pytest

from cli.plain.commands import find_command
from cli.settings import SettingsFile
from engine import Game, Setup
from engine.bots import bot_for
from iota_net.codes import table_secret
from iota_net.protocol import wire
from iota_net.protocol.charter import Charter
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Beacon, Query, Turns
from iota_net.storage.home import Home
from tests.compat import public_names
from tests.programs import run, run_json

FOLDER = Path(__file__).with_name("release_1_0")
BOT = ("--autoplay", "easy", "--pace", 0)
DECODERS = {
    "guest": wire.decode_from_guest,
    "host": wire.decode_from_host,
    "udp": lambda data: wire.decode(data, Query | Beacon),
}


def recorded(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


MESSAGES = [
    pytest.param(DECODERS[who], data, id=f"{who}-{msgpack.unpackb(data)['type']}")
    for who, sent in recorded("messages").items()
    for data in map(bytes.fromhex, sent)
]
PUBLIC = recorded("public")


@pytest.fixture
def old_home(tmp_path):
    return lambda name: shutil.copytree(
        FOLDER / "homes" / name, tmp_path / name, copy_function=shutil.copy
    )


def without_news(today, old):
    """Release 1.0 passes over the fields that it does not know."""
    if isinstance(old, dict):
        return {name: without_news(today[name], value) for name, value in old.items()}
    if isinstance(old, list):
        return [without_news(*pair) for pair in zip(today, old, strict=True)]
    return today


@pytest.mark.parametrize(("decode", "data"), MESSAGES)
def test_a_message_is_read_and_written_with_all_its_fields_as_they_were(decode, data):
    message = decode(data)
    written = without_news(msgpack.unpackb(wire.encode(message)), msgpack.unpackb(data))
    assert msgpack.packb(written) == data
    if isinstance(message, Turns) and isinstance(message.after, Charter):
        assert Log.begin(message.after).replay(message.entries).entries == message.entries


def test_a_code_stands_for_the_same_key():
    secrets = PUBLIC["table secrets"]
    assert {code: table_secret(code).decode() for code in secrets} == secrets


@pytest.mark.parametrize("kind", recorded("saves"))
def test_a_save_opens_whole_and_so_do_the_settings_beside_it(old_home, kind):
    home, expected = old_home(kind), recorded("saves")[kind]
    (listed,) = run_json("games", home=home)
    listed["path"] = Path(listed["path"]).name
    assert listed.items() >= expected["games"].items()
    assert run_json("replay", home=home).items() >= expected["replay"].items()
    if kind != "local":
        assert SettingsFile(Home(home)).values.name == listed["player"]


def test_a_local_game_is_played_to_its_end(old_home):
    home = old_home("local")
    assert run("resume", *BOT, home=home).returncode == 0
    record = run_json("replay", home=home)
    assert (record["finished"], record["turns"][0]["move"]) == (True, "Ox4@1,0")


def test_two_old_keys_get_their_seats_and_the_pending_move_is_the_one_played(old_home, piped):
    homes = [old_home("pending-host"), old_home("pending")]
    assert [each.finish() for each in [piped("resume", *BOT, home=h) for h in homes]] == [0, 0]
    first, second = (run_json("replay", home=home) for home in homes)
    assert first == second
    assert (first["finished"], first["turns"][1]["move"]) == (True, "pass")


@pytest.mark.parametrize(
    "record", recorded("bots"), ids=lambda r: "-".join([r["setup"]["rules"], *r["levels"]])
)
def test_the_bots_keep_their_moves(record):
    game = Game.start(Setup(**record["setup"]))
    for expected in record["moves"]:
        move = bot_for(record["levels"][game.to_move])(game.view(game.to_move))
        assert str(move) == expected
        game = game.play(move)
    assert game.digest == record["digest"]


def test_every_python_name_keeps_its_value_or_takes_the_same_arguments():
    today = public_names.describe()
    for name, old in PUBLIC["python"].items():
        if isinstance(old, list):
            assert today[name][: len(old)] == old, name
            assert all(default is not None for *_, default in today[name][len(old) :]), name
        else:
            assert today[name] == old, name


@pytest.mark.parametrize("command", PUBLIC["flags"])
def test_every_command_keeps_its_flags(command):
    offered = re.findall(r"--[a-z-]+", run(*command.split(), "--help").stdout)
    assert set(offered) >= set(PUBLIC["flags"][command])


def test_plain_mode_keeps_its_words():
    meanings = [{find_command(word)[0] for word in words} for words in PUBLIC["plain words"]]
    assert all(len(each) == 1 for each in meanings)
    assert len(set().union(*meanings) - {None}) == len(meanings)


def test_a_save_of_format_2_opens_whole():
    save = FOLDER.with_name("format_2") / "amended.iota"
    expected = json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))
    assert len({event["type"] for event in expected["events"]}) == 4
    assert run_json("replay", save).items() >= expected.items()
