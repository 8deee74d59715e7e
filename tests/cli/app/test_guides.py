"""Each person's guide: what it shows, who sees it, the table's limit, and what is saved of it."""

import re
from dataclasses import replace

import pytest

from cli.app.practice.lessons import lessons
from cli.app.practice.tutorial import Tutorial
from cli.app.profile import Profile
from cli.app.turn import TurnBuilder
from cli.failure import Failure
from engine import Cell, Game, Position, Setup
from iota_net.protocol.guides import Guide
from iota_net.storage.home import Home
from iota_net.storage.saves import load_game
from tests.cli.app.front_end import Recorder, take
from tests.cli.app.seats import at_tables, offered, play, texts, until
from tests.saved_games import iota

# Under this seed the first player holds Ox4 Rt4 Gc4 Bt1, and the starter is Oc4.
GAME = ("play", "--seed", "a", "--name", "Anna", "--pace", 0)
PAIR = (*GAME, "--players", "Anna,Boris")


def saved_guides(home):
    log = load_game(Home(home), None, print).load().log
    return [each.entry.guide for each in log.played if each.entry.own]


def guides_seen_by(seat):
    return {each.name: each.guide for each in seat.view.players}


def test_by_default_cells_are_lit_with_no_points_and_in_no_telling_order(terminal):
    screen = terminal(*GAME)
    screen.press("1")
    screen.until(lambda: screen.text.count("░░") == 4)
    assert not re.search(r"=\d", screen.text)
    screen.press("enter")
    screen.expect("4+4 = 8 points")
    screen.press("escape", "/", "Gc4@")
    screen.expect("Gc4@0,-1", "Gc4@0,1")
    assert "points" not in screen.text


def test_with_no_guide_nothing_is_lit_but_a_wrong_cell_says_why(terminal):
    screen = terminal(*GAME, "--guide", "none")
    screen.press("1", "enter")
    screen.expect("4+4 = 8 points")
    screen.press("2", "up")
    screen.expect("Now choose a cell")
    screen.redraw()
    assert not re.search(r"[░·]|=\d|needs|next fit", screen.text)
    screen.press("enter")
    screen.expect("In this column two cards are orange", "4+4 = 8 points")


def test_with_no_guide_there_is_no_word_of_a_swap_or_of_a_card_that_fits_nowhere():
    position = Position.parse("Rc1@0,0 J=Rc2@1,0 Rs1@0,1 Rs2@1,1", "Rc2 Bt3")
    start = Game.start(Setup(seed="")).view(0)
    turn = TurnBuilder(replace(start, board=position.board, hand=position.hand), print)
    turn.pick_up(1)
    assert "fits nowhere" in texts(turn.comments) and "swap" in texts(turn.tips)
    turn.use_guide(Guide.NONE)
    assert (turn.comments, turn.tips, turn.about(Cell(2, 0))) == ([], [], "")


def test_a_choice_in_the_game_is_remembered_and_a_flag_is_not(terminal, home):
    iota(*GAME, "--guide", "none")
    assert "guide" not in (home / "settings.toml").read_text(encoding="utf-8")
    screen = terminal(*GAME)
    screen.expect("With cells lit: Anna")
    screen.press("g")
    screen.click("Points: each")
    screen.expect("You now play with points shown")
    screen.press("1")
    screen.expect("=8")
    assert 'guide = "points"' in (home / "settings.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("words", ["guide none", " GUIDE  None.", "подсветка нет", 'guide "none"'])
def test_the_word_as_people_type_it(words):
    assert "You now play with no guide." in iota(*GAME, input=words).stdout


def test_a_wrong_guide_is_refused_with_the_right_ones(home):
    assert "is not one of points, cells, none" in iota(*GAME, input="guide all").stdout
    assert iota(*GAME, "--guide", "all").returncode == 2
    (home / "settings.toml").write_text('guide = "all"', encoding="utf-8")
    assert "is not one of points, cells, none" in iota(*GAME).stderr


@pytest.mark.parametrize(
    ("flags", "typed", "saved"),
    [
        ((), "pass|pass", ["cells", "cells"]),
        (("--guide", "none"), "pass|fits 1,0|pass|pass", ["none", "cells", "none"]),
        ((), "fits Ox4|pass|pass", ["points", "cells"]),
        (("--guide-limit", "cells"), "fits Ox4|pass", ["cells"]),
        (("--guide", "points"), "guide none|pass|pass", ["points", "none"]),
    ],
)
def test_a_turn_is_saved_with_the_most_help_that_it_had(home, flags, typed, saved):
    iota(*GAME, *flags, input=typed.replace("|", "\n"))
    assert saved_guides(home) == saved


def test_help_is_not_forgotten_by_a_quit_and_resume(home):
    iota(*GAME, input="guide points\nguide cells")
    iota("resume", "--pace", 0, input="pass\npass")
    assert saved_guides(home) == ["points", "cells"]


def test_at_one_keyboard_each_has_their_own_also_after_a_resume(home):
    iota(*PAIR, input="pass\nguide points\npass")
    told = iota("resume", input="pass\npass\npass").stdout
    assert "With points shown: Boris.\nWith cells lit: Anna." in told
    assert saved_guides(home) == ["cells", "points", "cells", "points", "cells"]


@pytest.mark.parametrize(
    ("limit", "answer"),
    [
        ("points", "fits at: 0,-1 (8 points); -1,0 (8 points)"),
        ("cells", "fits at: 0,-1; -1,0; 1,0; 0,1."),
        ("none", "no cells are lit. A wrong move still says why"),
    ],
)
def test_plain_fits_answers_in_full_unless_the_table_limits_it(limit, answer):
    told = iota(*GAME, "--guide", "none", "--guide-limit", limit, input="fits Ox4").stdout
    assert answer in told


@at_tables
async def test_everyone_sees_each_guide_and_the_limit_can_be_lifted_for_one(evening):
    anna, boris, vera = await evening.table("Anna", "Boris", "Vera")
    for seat in (boris, vera):
        seat.do("guide", "points")
    await until(lambda: "Boris now plays with points shown." in texts(anna.news))
    assert "limit-guide" not in offered(boris)
    anna.do("limit-guide", "none")
    await until(lambda: {*guides_seen_by(boris).values()} == {"none"})
    assert not boris.turn.lights_cells
    with pytest.raises(Failure, match="no cells are lit"):
        boris.do("guide", "cells")
    anna.do("lift-limit", "vera")
    wanted = {"Anna": "none", "Boris": "none", "Vera": "points"}
    await until(lambda: all(guides_seen_by(each) == wanted for each in (anna, boris, vera)))
    assert vera.turn.shows_points and "Vera may use any guide." in texts(boris.news)

    anna.session.close()
    await until(lambda: boris.status.host in ("Boris", "Vera") and "Anna" not in boris.view.guides)
    assert (boris.guide, vera.guide) == ("none", "points")


@at_tables
async def test_every_computer_saves_the_guide_and_the_limit_lasts_into_the_rematch(evening):
    anna, boris = await evening.table("Anna", "Boris")
    boris.do("guide", "points")
    await play(anna)
    await play(boris)
    await until(lambda: len(anna.game.turns) == 2)
    assert saved_guides(anna.profile.home.path) == ["cells", "points"]
    anna.do("limit-guide", "cells")
    anna.do("resign")
    await until(lambda: anna.view.result and boris.view.result)
    for seat in (anna, boris):
        seat.do("rematch")
    await until(lambda: not boris.view.result)
    assert (boris.guide, boris.profile.guide) == ("cells", "points")


@at_tables
async def test_a_lift_follows_a_new_name_and_a_colour_is_kept_for_another_day(evening):
    anna = await evening.host()
    child = await evening.join(anna, "Vera")
    anna.do("limit-guide", "cells")
    await until(lambda: "lift-limit" in offered(anna) and len(anna.status.seats) == 2)
    anna.do("lift-limit", "Vera")
    child.do("rename", "Princess")
    child.do("recolour", "pink")
    await until(lambda: anna.view.players[1].colour == 3)
    assert anna.status.guide_limit.lifted == ("Princess",)
    assert "pink" not in anna.choices("recolour")
    anna.do("recolour", "green")
    assert (await evening.local("Anna", bots=["easy"])).view.players[0].colour == 4


def test_a_puzzle_shows_no_points_before_a_card_is_laid(terminal):
    puzzle = ("puzzle", "--date", "2027-01-31", "--guide", "points")
    screen = terminal(*puzzle)
    screen.press("1")
    screen.expect("░░")
    assert not re.search(r"=\d", screen.text)
    card = re.search(r"\((\w+)\)", iota(*puzzle).stdout)[1]
    (told,) = re.findall(r"fits at: .*", iota(*puzzle, input=f"fits {card}").stdout)
    assert "point" not in told


def test_each_lesson_has_its_own_guide_whatever_the_setting(home):
    profile = Profile(Home(home))
    profile.choose_guide(Guide.NONE)
    tutorial, used = Tutorial(Recorder(profile), "yotta"), []
    for _lesson in lessons("yotta"):
        used.append(tutorial.turn.guide)
        take(tutorial, "skip")
    assert used[:5] == ["cells", "none", "points", "cells", "points"]


@at_tables
async def test_a_hint_is_a_nudge_first_and_the_whole_turn_when_asked_again(evening):
    anna, boris = await evening.table("Anna", "Boris")
    anna.do("hint")
    await until(lambda: anna.turn.remark)
    assert anna.turn.remark.text.startswith("Begin with this card: orange cross 4. Ask again")
    anna.turn.pick_up(1)
    assert not anna.turn.draft.steps and "orange cross 4" in texts(anna.turn.tips)
    assert str(anna.turn.nudged_card) == "Ox4"
    anna.do("hint")
    await until(lambda: anna.turn.draft.score.points == 38)
    assert anna.turn.nudged_card is None
    await until(lambda: "Anna takes a hint" in texts(boris.news))
    assert texts(boris.news).count("takes a hint") == 1


def test_with_no_guide_a_joker_may_be_called_any_card_and_a_wrong_one_says_why():
    position = Position.parse("Rc1@0,0 Gs2@1,0 Bt3@2,0", "J")
    start = Game.start(Setup(seed="")).view(0)
    turn = TurnBuilder(replace(start, board=position.board, hand=position.hand), print)
    turn.use_guide(Guide.NONE)
    turn.pick_up(0)
    choice = turn.lay(Cell(3, 0))
    assert len(choice.faces) == 64 and "fit" not in choice.advice
    choice.choose(choice.faces[0])
    assert not turn.draft.steps and "In this row" in texts(turn.comments)


def test_when_nothing_fits_the_hint_is_to_trade():
    typed = "Rc2@1,0 Bx3@0,1 Bs2@1,1\nhint"
    told = iota("play", "--players", "A,B", "--short", "--seed", "page", input=typed).stdout
    assert re.search(r"trade your cards\.\nTo play it, type: pass( \w+){4}\n", told)
