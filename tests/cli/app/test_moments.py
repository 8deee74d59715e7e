"""What is shown and said of a turn, and of the coming end."""

import re

import pytest

from cli.app.moments import Moment, moments_of
from cli.words.turns import end_warning
from engine import Cell, Move, Position, Turn
from tests.cli.app.seats import at_tables, play, texts, until
from tests.games import states
from tests.programs import run
from tests.saved_games import iota

CHAIN = "Rt4@1,0 Gs4@2,0 Bx4@3,0"


def moment_of(board, hand, move, rules="yotta"):
    done = Position.parse(board, hand, rules=rules).judge(Move.parse(move))
    turn = Turn(0, Move.parse(move), done.score, done.laid, 0)
    return Moment(number=1, turn=turn, name="Anna", takes_lead=False)


@pytest.mark.parametrize(
    ("rules", "lengths", "totals"),
    [("yotta", [[2], [3], [4]], [8, 20, 52]), ("classic", [[], [], [4]], [0, 0, 32])],
)
def test_each_line_lights_with_the_card_that_scores_it(rules, lengths, totals):
    moment = moment_of("Oc4@0,0", "Rt4 Gs4 Bx4", CHAIN, rules)
    assert [[len(line.cells) for line in each.lines] for each in moment.landings] == lengths
    assert [each.total for each in moment.landings] == totals
    assert moment.in_short == f"Chain! Anna +{totals[-1]}"
    assert moment.so_far(2) == f"Anna +{totals[1]}"


def test_a_swap_scores_nothing_and_is_named():
    moment = moment_of("Oc1@0,0 J=Os2@1,0", "Os2 Ot3", "Os2@1,0 Ot3@2,0")
    assert [(each.cell, each.total) for each in moment.landings] == [
        (Cell(1, 0), 0),
        (Cell(2, 0), 6),
    ]
    assert moment.in_short == "Anna +6, wins a joker"


@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_in_a_whole_game_every_line_is_lit_once_and_every_change_of_lead_is_told(rules):
    games = list(states("moments", rules, players=3, level="hard"))
    moments = moments_of(games[-1].view(None), ["Anna"] * len(games))
    for moment, before, after in zip(moments, games, games[1:], strict=False):
        lit = [line for each in moment.landings for line in each.lines]
        assert sorted(lit, key=str) == sorted(moment.turn.score.lines, key=str)
        led, leads = (
            [n for n, score in enumerate(game.scores) if score == max(game.scores)]
            for game in (before, after)
        )
        assert moment.takes_lead == (moment.number > 1 and led != leads == [moment.turn.seat])
    assert any(moment.takes_lead for moment in moments)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_nobody_plays_their_last_turn_unwarned(rules, players):
    for seed in "abcd":
        games = list(states(seed, rules, players=players, level="hard", short=True))
        assert all(end_warning(game.view(game.to_move)) for game in games[-1 - players : -1])
        assert not end_warning(games[0].view(0)) and not end_warning(games[-1].view(0))


def test_plain_mode_names_a_chain_a_new_leader_the_end_and_the_best_moment():
    *_, game = states("late", level="hard", short=True)
    typed = "\n".join(str(turn.move) for turn in game.turns)
    told = iota("play", "--players", "A,B", "--seed", "late", "--short", input=typed).stdout
    chains = sum(any(line.is_chain for line in turn.score.lines) for turn in game.turns)
    assert len(re.findall(r"points\.\n(Chain|\d chains)!\n", told)) == chains > 0
    best = max(turn.points for turn in game.turns)
    order = ["takes the lead.", "This may be your last turn.", "wins!", f"with {best} points."]
    assert [told.index(each) for each in order] == sorted(map(told.index, order))
    assert "Head to head" not in told


def test_an_end_by_passing_is_counted_down():
    told = iota("play", "--players", "A,B", input="pass\n" * 6).stdout
    assert re.findall(r"(\d) more pass", told) == ["2", "1"]


def test_the_screen_shows_a_chain_on_gold_after_counting_up_to_it(terminal):
    *_, game = states("f", level="hard", short=True)
    turns = game.turns
    number = next(n for n, t in enumerate(turns) if len(t.laid) > 2 and t.score.lines[-1].is_chain)
    earlier = "\n".join(str(turn.move) for turn in turns[:number])
    run("play", "--players", "A,B", "--seed", "f", "--short", input=earlier)
    screen = terminal("resume")
    screen.expect("press Enter")
    screen.press("enter", "/", str(turns[number].move), "enter", "enter")
    screen.until(lambda: re.search(rf"(Chain|chains)! \w \+{turns[number].points}", screen.text))
    rows = (screen.screen.buffer[y] for y in range(1, 18))
    assert any(row[x].bg == "ffd700" for row in rows for x in range(56))


@at_tables
async def test_a_reaction_is_chat_that_each_reads_in_words(evening):
    anna, boris = await evening.table("Anna", "Boris")
    await play(anna)
    boris.do("bravo")
    await until(lambda: "Boris: Bravo!" in texts(anna.view.talk))
    assert [each.bubble for each in anna.news if each.is_chat] == ["👏 Boris: Bravo!"]
