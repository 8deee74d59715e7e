"""The board holds still, and shows most plainly what has just been laid."""

import re
from collections import defaultdict

import pytest

from cli.screen.table.board import BoardPainter, Marks
from cli.screen.table.layout import Layout
from cli.screen.table.viewport import Extent, Viewport
from cli.screen.widgets.canvas import Canvas, Frame
from cli.screen.widgets.cards import COMPACT, Size
from cli.terminal.symbols import Symbols
from cli.words.text import Text
from tests.games import states
from tests.programs import run

GAME = ("play", "--seed", "a", "--name", "Anna", "--pace", 0)


class Table:
    """Draws boards one after another, as a game does."""

    def __init__(self, size):
        self.size, self.layout, self.viewport = size, Layout(), Viewport()

    def draw(self, settled, board, comments=()):
        canvas = Canvas(Frame(defaultdict(dict), Symbols(), self.size), 0, 0, *self.size)
        extent = Extent.of(settled)
        areas = self.layout.arrange(canvas, extent, comments, strip_rows=2)
        self.room = Size(areas.board.width, areas.board.height)
        BoardPainter(
            areas.board, self.viewport, board, areas.card_size, settled=extent, letters=False
        ).draw(Marks())
        return self.viewport.size, self.viewport.across.start(0), self.viewport.down.start(0)

    def shows_all(self, board):
        """Each card, and the points of the cells around it."""
        cards = all(self.viewport.shows(cell, is_card=True) for cell in board)
        return cards and all(map(self.viewport.shows, board.frontier))


@pytest.mark.parametrize("size", [(80, 23), (120, 39), (44, 28)], ids=str)
@pytest.mark.parametrize("seed", "abc")
def test_the_board_moves_only_when_something_would_be_out_of_sight(size, seed):
    table, boards = Table(size), [game.board for game in states(seed, players=4, level="medium")]
    before, place, moves = boards[0], table.draw(boards[0], boards[0]), 0
    for board in boards[1:]:
        assert table.draw(before, board, [Text("a long refusal " * 20)]) == place
        assert table.draw(before, board) == place
        was_in_sight, after = table.shows_all(board), table.draw(board, board)
        assert after == place or not was_in_sight
        assert table.shows_all(board) or not Extent.of(board).fits(COMPACT, table.room)
        before, place, moves = board, after, moves + (after != place)
    assert 0 < moves < len(boards) / 3


@pytest.mark.parametrize(("rules", "numbers"), [("yotta", "¹²"), ("classic", "")])
def test_cards_just_laid_are_framed_and_numbered_if_the_order_counts(terminal, rules, numbers):
    screen = terminal(*GAME, "--rules", rules)
    screen.expect("Choose a card")
    assert not re.search(r"0,0|[\[×]", screen.text)
    screen.press("1")
    screen.expect("Now choose a cell")
    assert "Choose a card" not in screen.text
    screen.press("/", "Rt4@1,0 Gc4@0,1" if numbers else "Bt1@1,0", "enter")
    screen.expect("▌▲4▐" if numbers else "▌▲1▐", "end turn")
    assert "".join(re.findall("[¹²³⁴]", screen.text)) == numbers


def test_the_review_flicks_in_place_and_lists_the_turns(terminal):
    *_, game = states("late", short=True, level="easy")
    typed = "\n".join(str(turn.move) for turn in game.turns)
    run("play", "--players", "A,B", "--seed", "late", "--short", input=typed)
    screen, starter = terminal("replay"), game.board[0, 0]
    screen.click("m all turns")
    screen.expect("missed")
    screen.click(" 3. A")
    screen.expect("Turn 3 of", "Tab best")
    face, board = f"{'●■▲✘'[starter.shape]}{starter.number}", slice(1, 18)
    played = screen.lines[board]
    screen.press("tab")
    screen.expect("Tab played")
    kept = re.compile(r"(?<=[ ▐])[●■▲✘]\d(?=[ ▌])")  # a card with no frame
    places = [
        {(y, card.start(), card[0]) for y, line in enumerate(lines) for card in kept.finditer(line)}
        for lines in (played, screen.lines[board])
    ]
    assert places[0] == places[1]
    assert face in {card for _y, _x, card in places[0]}
    assert played != screen.lines[board]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_phone_with_its_keyboard_up_has_a_board_in_every_lesson(terminal, language):
    screen = terminal("learn", "--lang", language, size=(44, 16))
    for number in range(1, 11):
        screen.until(lambda number=number: re.search(rf" {number} \w+ 10", screen.lines[0]))
        screen.redraw()
        board = "".join(screen.lines[1:12])
        assert re.search(r"[●■▲✘]\d", board)
        assert not set("←→↑↓") & set(board)
        screen.press("n")


def test_on_that_phone_the_board_has_more_rows_than_the_news(terminal):
    run(*GAME, "--bots", "hard,hard,hard", input="pass\n" * 3)
    screen = terminal("resume", size=(44, 16))
    screen.expect("Your turn", "k more")
    assert sum(bool(re.search(r"[●■▲✘]\d", line)) for line in screen.lines[3:11]) >= 6
