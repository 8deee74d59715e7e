"""What can be typed in plain mode, besides a move. Both languages' words always work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from cli.i18n import N_, _
from cli.plain import readouts
from cli.words import table, turns
from cli.words.cells import describe_cell
from cli.words.rules import rules_text
from engine import Axis, View
from engine.bots import LEVELS
from engine.lines import fitting
from engine.notation import parse_cell
from iota_net.session import Session
from iota_net.status import Seat, Status


class When(Enum):
    """Input from a pipe waits for its moment."""

    ALWAYS = auto()
    IN_GAME = auto()
    PRIVATE = auto()
    """In a game, but at a shared keyboard only on one's turn: it tells what is in the hand."""
    MY_TURN = auto()
    AFTER = auto()

    def has_come(self, status: Status) -> bool:
        match self:
            case When.ALWAYS:
                return True
            case When.PRIVATE if status.shares_keyboard:
                return status.can_move or status.is_over
            case When.IN_GAME | When.PRIVATE:
                return status.view is not None and (status.is_current or status.is_over)
            case When.MY_TURN:
                return status.can_move
            case When.AFTER:
                return status.is_over


@dataclass(frozen=True)
class Asked:
    session: Session
    words: str

    @property
    def view(self) -> View:
        view = self.session.status.view
        assert view is not None, "only commands for a game ask for the view"
        return view

    @property
    def names(self) -> list[str]:
        return table.player_names(self.session.status.seats)

    def seats(self) -> dict[int, Seat]:
        """Those that the words name, or all if there are no words."""
        every = enumerate(self.session.status.seats)
        wanted = self.words.casefold()
        return {
            n: s for n, s in every if wanted in ("", s.name.casefold(), self.names[n].casefold())
        }


@dataclass(frozen=True)
class Command:
    words: str
    """Each calls it. They are set apart by spaces."""
    about: str
    when: When
    run: Callable[[Asked], Iterable[str]] | None
    """None for those that `PlainGame` carries out itself."""


def _help(asked: Asked) -> Iterable[str]:
    yield _("A move: Bs3@2,-1 Rc1@3,-1, or: blue square 3 at 2,-1. A joker: J=Bs3@2,-1 or J@2,-1.")
    yield _("A cell is its column, then its row. The first card is at 0,0; rows count downward.")
    yield _("pass Rc1 Gt2: pass, and trade those cards")
    yield from (_(command.about) for command in COMMANDS)


def _rules(asked: Asked) -> Iterable[str]:
    return rules_text(asked.session.status.terms.rules)


def _hand(asked: Asked) -> Iterable[str]:
    return [readouts.read_hand(asked.view.hand)]


def _unseen(asked: Asked) -> Iterable[str]:
    return readouts.read_unseen(asked.view)


def _board(asked: Asked) -> Iterable[str]:
    return readouts.read_board(asked.view.board)


def _map(asked: Asked) -> Iterable[str]:
    return readouts.draw_board(asked.view.board)


def _line(axis: Axis, asked: Asked) -> Iterable[str]:
    try:
        number = int(asked.words.replace("−", "-"))
    except ValueError:
        return [_("Give its number, like this: row -1")]
    return [readouts.read_line(asked.view.board, axis, number)]


_row, _column = partial(_line, Axis.ROW), partial(_line, Axis.COLUMN)


def _fits(asked: Asked) -> Iterable[str]:
    board = asked.view.board
    if asked.words:
        return [describe_cell(board, parse_cell(asked.words))]
    return [describe_cell(board, cell) for cell in board.frontier if fitting(board, cell)]


def _scores(asked: Asked) -> Iterable[str]:
    return [f"{turns.tell_scores(asked.view, asked.names)} {turns.pile_size(asked.view)}."]


def _moves(asked: Asked) -> Iterable[str]:
    return turns.tell_moves(asked.view, asked.names)


def _who(asked: Asked) -> Iterable[str]:
    status = asked.session.status
    for name, seat in zip(asked.names, status.seats, strict=True):
        yield f"{name} ({state})" if (state := table.seat_state(seat)) else name
    yield from table.tell_spectators(status.spectators)


def _say(asked: Asked) -> Iterable[str]:
    return [] if asked.session.say(asked.words) else [_("Not sent: there is no host just now.")]


def _cover(asked: Asked) -> Iterable[str]:
    away = [number for number, seat in asked.seats().items() if not seat.present]
    for number in away:
        asked.session.cover(number)
    return [] if away else [_("Nobody of that name is away.")]


def _for_host(run: Callable[[Asked], Iterable[str]]) -> Callable[[Asked], Iterable[str]]:
    return lambda asked: run(asked) if asked.session.status.in_charge else [_("Only the host can.")]


@_for_host
def _start(asked: Asked) -> Iterable[str]:
    before = asked.session.status
    if before.view and not before.is_over:
        return [_("The game has already started.")]
    asked.session.rematch()
    asked.session.start()
    has_started = asked.session.status.game_id != before.game_id
    return [] if has_started else [_("A game needs at least two players.")]


@_for_host
def _bot(asked: Asked) -> Iterable[str]:
    level, before = asked.words.lower() or "medium", asked.session.status.seats
    if level not in LEVELS:
        return [_('"{word}" is not one of {levels}').format(word=level, levels=", ".join(LEVELS))]
    asked.session.add_bot(level)
    return [] if asked.session.status.seats != before else [_("There is no free seat.")]


@_for_host
def _remove(asked: Asked) -> Iterable[str]:
    status = asked.session.status
    seated = [] if status.view else [s.name for s in asked.seats().values() if not s.mine]
    names = seated + [n for n in status.spectators if n.casefold() == asked.words.casefold()]
    if not (asked.words and names):
        return [_("Name a spectator, or before the game a player or a bot.")]
    asked.session.remove(names[0])
    return []


def _rematch(asked: Asked) -> Iterable[str]:
    asked.session.rematch()
    return [_("Waiting for the others to agree.")] if asked.session.status.is_over else []


HINT = Command("hint подсказка", N_("hint: the best move"), When.MY_TURN, None)
QUIT = Command("quit exit выход", N_("quit: save and leave"), When.ALWAYS, None)
COMMANDS = (
    Command("hand рука", N_("hand: your cards"), When.PRIVATE, _hand),
    Command("board стол", N_("board: every card, row by row"), When.IN_GAME, _board),
    Command("map схема", N_("map: the board as a grid"), When.IN_GAME, _map),
    Command("row строка ряд", N_("row 2: the cards in a row"), When.IN_GAME, _row),
    Command("column столбец", N_("column 2: the cards in a column"), When.IN_GAME, _column),
    Command("fits клетка", N_("fits 2,-1: what a cell needs; alone, all"), When.IN_GAME, _fits),
    Command("scores score счёт счет", N_("scores: the scores and the pile"), When.IN_GAME, _scores),
    Command("moves ходы", N_("moves: the moves so far"), When.IN_GAME, _moves),
    Command("unseen остаток", N_("unseen: the cards you have not seen"), When.PRIVATE, _unseen),
    HINT,
    Command("say чат", N_("say hello: chat"), When.ALWAYS, _say),
    Command("who кто", N_("who: who is at the table"), When.ALWAYS, _who),
    Command("cover замена", N_("cover Anna: a bot plays while she is away"), When.IN_GAME, _cover),
    Command("start старт", N_("start: begin the game, if you host"), When.ALWAYS, _start),
    Command("bot бот", N_("bot easy: add a bot, if you host"), When.ALWAYS, _bot),
    Command("remove убрать", N_("remove Anna: send her away, if you host"), When.ALWAYS, _remove),
    Command("rematch реванш", N_("rematch: play again"), When.AFTER, _rematch),
    Command("rules правила", N_("rules: the rules"), When.ALWAYS, _rules),
    Command("help ? помощь", N_("help: this list"), When.ALWAYS, _help),
    QUIT,
)
_BY_WORD = {word: command for command in COMMANDS for word in command.words.split()}


def find_command(line: str) -> tuple[Command | None, str]:
    """The command that the line starts with, and the rest of it."""
    first, *rest = line.split(maxsplit=1)
    return _BY_WORD.get(first.lower().removeprefix("/")), "".join(rest)
