"""What can be typed in plain mode, besides a move. Both languages' words always work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from cli.i18n import N_, _
from cli.plain.readouts import (
    draw_board,
    names_a_card,
    read_board,
    read_fits,
    read_hand,
    read_numbered_line,
    read_unseen,
)
from cli.seat import actions
from cli.seat.actions import Act, Actions
from cli.words import table, turns
from cli.words.rules import rules_text
from cli.words.turns import tell_moves
from engine import Axis, View
from iota_net.status import Status


@dataclass(frozen=True)
class Asked:
    actions: Actions
    act: Act
    words: str

    @property
    def status(self) -> Status:
        return self.actions.session.status

    @property
    def view(self) -> View:
        assert self.status.view is not None, "only commands for a game ask for the view"
        return self.status.view

    @property
    def names(self) -> list[str]:
        return table.player_names(self.status.seats)


@dataclass(frozen=True)
class Command:
    words: str
    """Each calls it. They are set apart by spaces."""
    about: str
    act: Act
    run: Callable[[Asked], Iterable[str]] | None
    """None for those that `PlainGame` carries out itself."""


def _help(asked: Asked) -> Iterable[str]:
    yield _("A move: Bs3@2,-1 Rc1@3,-1, or: blue square 3 at 2,-1. A joker: J=Bs3@2,-1 or J@2,-1.")
    yield _("A cell is its column, then its row. The first card is at 0,0; rows count downward.")
    yield _("pass Rc1 Gt2: pass, and trade those cards")
    yield from (_(command.about) for command in COMMANDS)


def _line(axis: Axis, asked: Asked) -> Iterable[str]:
    return [read_numbered_line(asked.view.board, axis, asked.words)]


_row, _column = partial(_line, Axis.ROW), partial(_line, Axis.COLUMN)


def _fits(asked: Asked) -> Iterable[str]:
    why_not = names_a_card(asked.words) and asked.actions.why_not(actions.SEE_HAND)
    return [why_not] if why_not else read_fits(asked.view.position, asked.words)


def _scores(asked: Asked) -> Iterable[str]:
    return [f"{turns.tell_scores(asked.view, asked.names)} {turns.pile_size(asked.view)}."]


def _who(asked: Asked) -> Iterable[str]:
    return [*table.tell_seats(asked.status.seats), *table.tell_spectators(asked.status.spectators)]


def _do(asked: Asked) -> Iterable[str]:
    return filter(None, [asked.actions.do(asked.act, asked.words)])


def _cover(asked: Asked) -> Iterable[str]:
    for name in [asked.words] if asked.words else asked.act.choices(asked.status):
        if why_not := asked.actions.do(asked.act, name):
            return [why_not]
    return filter(None, [asked.actions.cover_warning])


def _answer(words: str, asked: Asked) -> Iterable[str]:
    return _do(replace(asked, words=words))


def _rematch(asked: Asked) -> Iterable[str]:
    asked.actions.do(asked.act)
    return [_("Waiting for the others to agree.")] if asked.status.is_over else []


_yes, _no = partial(_answer, "yes"), partial(_answer, "no")

BEST_MOVE = Command("hint подсказка", N_("hint: the best move"), actions.HINT, None)
QUIT = Command("quit exit выход", N_("quit: save and leave"), actions.ANY_TIME, None)
RESIGN = Command("resign сдаться", N_("resign: leave the game for good"), actions.RESIGN, None)
SSH = Command("ssh", N_("ssh: let guests come by ssh, or stop that"), actions.ANY_TIME, None)
LANGUAGE = Command("language язык", N_("language ru: change the language"), actions.ANY_TIME, None)
COMMANDS = (
    Command(
        "hand рука", N_("hand: your cards"), actions.SEE_HAND, lambda a: [read_hand(a.view.hand)]
    ),
    Command(
        "board стол",
        N_("board: every card, row by row"),
        actions.SEE_BOARD,
        lambda a: read_board(a.view.board),
    ),
    Command(
        "map схема",
        N_("map: the board as a grid"),
        actions.SEE_BOARD,
        lambda a: draw_board(a.view.board),
    ),
    Command("row строка ряд", N_("row 2: the cards in a row"), actions.SEE_BOARD, _row),
    Command("column столбец", N_("column 2: the cards in a column"), actions.SEE_BOARD, _column),
    Command(
        "fits клетка куда",
        N_("fits 2,-1: what a cell needs; fits Rx4: where a card fits; alone: every cell"),
        actions.SEE_BOARD,
        _fits,
    ),
    Command(
        "scores score счёт счет", N_("scores: the scores and the pile"), actions.SEE_BOARD, _scores
    ),
    Command(
        "moves ходы",
        N_("moves: the moves so far"),
        actions.SEE_BOARD,
        lambda a: tell_moves(a.view, a.names),
    ),
    Command(
        "unseen остаток",
        N_("unseen: the cards you have not seen"),
        actions.SEE_HAND,
        lambda a: read_unseen(a.view),
    ),
    BEST_MOVE,
    Command("say чат", N_("say hello: chat"), actions.SAY, _do),
    Command("who кто", N_("who: who is at the table"), actions.ANY_TIME, _who),
    Command("cover замена", N_("cover Anna: a bot plays while she is away"), actions.COVER, _cover),
    Command("start старт", N_("start: begin the game, if you host"), actions.START, _do),
    Command("bot бот", N_("bot easy: add a bot, if you host"), actions.ADD_BOT, _do),
    Command("remove убрать", N_("remove Anna: send her away, if you host"), actions.REMOVE, _do),
    Command("rematch реванш", N_("rematch: play again"), actions.REMATCH, _rematch),
    Command("undo отмена", N_("undo: take your last turn back"), actions.UNDO, _do),
    Command("yes y да д", N_("yes: agree to a question"), actions.ANSWER, _yes),
    Command("no n нет н", N_("no: refuse it"), actions.ANSWER, _no),
    Command("take занять", N_("take Anna: ask for her seat, if you watch"), actions.TAKE_SEAT, _do),
    Command(
        "next следующая дальше",
        N_("next: play the next game, if you watch"),
        actions.NEXT_GAME,
        _do,
    ),
    Command("ahead фора", N_("ahead Anna 100: a head start, if you host"), actions.HEAD_START, _do),
    Command("name имя", N_("name Anna: change your name before the game"), actions.RENAME, _do),
    RESIGN,
    SSH,
    LANGUAGE,
    Command(
        "rules правила",
        N_("rules: the rules"),
        actions.ANY_TIME,
        lambda a: rules_text(a.status.terms.rules),
    ),
    Command("help ? помощь", N_("help: this list"), actions.ANY_TIME, _help),
    QUIT,
)
_BY_WORD = {word: command for command in COMMANDS for word in command.words.split()}


def find_command(line: str) -> tuple[Command | None, str]:
    """The command that the line starts with, and the rest of it."""
    first, *rest = line.split(maxsplit=1)
    return _BY_WORD.get(first.lower().removeprefix("/").rstrip(".!")), "".join(rest)
