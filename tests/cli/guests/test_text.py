"""Names and chat reach a page as they were typed."""

import pytest

from cli.app.players import player_views
from cli.failure import WrongUsage
from cli.parsing.text import read_name
from cli.words.players import initials
from iota_net.table.new_game import Lobby, TableOptions
from iota_net.text import numbered, show_joiners

FAMILY, FACEPALM, PERSIAN = "👨‍👩‍👧‍👦", "🤦‍♀️", "می\u200cخواهم"


def test_emoji_and_persian_keep_their_joiners_and_a_name_keeps_its_case(table, phone):
    host = table("--watch")
    deputy = phone(host.link).join("🇧🇷 Lu")
    host.expect("Lu joins")
    phone(host.link).join(name := f"van {FAMILY * 3}")
    host.send(f"say {FACEPALM} {PERSIAN}")
    deputy.expect(f"Anna: {FACEPALM} {PERSIAN}")
    deputy.expect(name)
    assert '"initial":"🇧🇷"' in deputy.stream.text
    assert name in phone(host.link).ask("join", {"name": name}).json["question"]
    deputy.from_menu("game", "remove")
    deputy.expect(f'"label":"{name}"')
    deputy.tap(f"answer {name}")
    host.expect(f"{name} has been removed")


def test_a_name_is_measured_and_numbered_in_whole_characters():
    longest = read_name(FAMILY * 2 + "a" * 18)
    assert show_joiners(numbered(longest, 2)) == FAMILY * 2 + "a" * 16 + " 2"
    with pytest.raises(WrongUsage, match="that has 21"):
        read_name(FAMILY * 2 + "a" * 19)
    with pytest.raises(WrongUsage, match="too many emoji"):
        read_name(FAMILY * 20)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Anna,Boris", "A,B"),
        ("Anna,alex,Vera", "An,Al,V"),
        ("Anna,Anna 2", "A,A2"),
        ("Анна,Alex", "Ан,Al"),
        ("Anna,Anne,Alex,Alla", "A1,A2,A3,A4"),
    ],
)
def test_initials_differ(names, expected):
    assert initials(names.split(",")) == expected.split(",")


def test_bots_of_one_level_differ_where_there_is_little_room():
    bots = player_views(Lobby(TableOptions(bots=("3",) * 3), []).players)
    assert [each.short_name for each in bots] == ["Bot 3", "Bot 3 #2", "Bot 3 #3"]
    assert [each.initial for each in bots] == ["L", "L2", "L3"]
