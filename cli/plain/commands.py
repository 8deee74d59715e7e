"""What can be typed in plain mode, besides a move. Both languages' words always work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from cli.failure import WrongUsage
from cli.i18n import LANGUAGES, N_, _
from cli.plain import readouts
from cli.seat import needs
from cli.seat.actions import ACTIONS
from cli.seat.model import SeatModel
from cli.seat.needs import SEE_BOARD, SEE_HAND, Need
from cli.words import table, turns
from cli.words.matches import tell_totals
from engine import Axis
from iota_net.status import Link


@dataclass(frozen=True)
class Command:
    words: str
    """Each calls it. They are set apart by spaces."""
    about: str
    needs: tuple[Need, ...]
    run: Callable[[SeatModel, str], Iterable[str]] | str
    """What reads something out, or the id of the seat's action."""


def _help(seat: SeatModel, words: str) -> Iterable[str]:
    yield _("A move: Bs3@2,-1 Rc1@3,-1, or: blue square 3 at 2,-1. A joker: J=Bs3@2,-1 or J@2,-1.")
    yield _("A cell is its column, then its row. The first card is at 0,0; rows count downward.")
    yield _("pass Rc1 Gt2: pass, and trade those cards")
    yield from (_(command.about) for command in COMMANDS)


def _line(axis: Axis, seat: SeatModel, words: str) -> Iterable[str]:
    return [readouts.read_numbered_line(seat.game.board, axis, words)]


def _fits(seat: SeatModel, words: str) -> Iterable[str]:
    why_not = readouts.names_a_card(words) and needs.why_not(SEE_HAND, seat.status)
    return [why_not] if why_not else readouts.read_fits(seat.game.position, words)


def _scores(seat: SeatModel, words: str) -> Iterable[str]:
    names = [each.name for each in seat.view.players]
    yield f"{turns.tell_scores(seat.game, names)} {turns.pile_size(seat.game)}."
    if seat.status.match:
        yield tell_totals(seat.status.match, seat.names)


def _who(seat: SeatModel, words: str) -> Iterable[str]:
    status = seat.status
    yield from (*table.tell_seats(status.seats), *table.tell_spectators(status.spectators))
    if status.link is not Link.LOCAL:
        yield from table.tell_in_charge(status.rights.in_charge)


def _speak(seat: SeatModel, words: str) -> Iterable[str]:
    if words.lower() not in LANGUAGES:
        raise WrongUsage(_("Name one of these: {names}.").format(names=", ".join(LANGUAGES)))
    seat.profile.settings_file.change(language=words.lower())
    seat.profile.choose_language()
    return [_("Type help for the commands.")]


COMMANDS = (
    Command(
        "hand рука",
        N_("hand: your cards"),
        SEE_HAND,
        lambda seat, _words: [readouts.read_hand(seat.game.hand)],
    ),
    Command(
        "board стол",
        N_("board: every card, row by row"),
        SEE_BOARD,
        lambda seat, _words: readouts.read_board(seat.game.board),
    ),
    Command(
        "map схема",
        N_("map: the board as a grid"),
        SEE_BOARD,
        lambda seat, _words: readouts.draw_board(seat.game.board),
    ),
    Command("row строка ряд", N_("row 2: the cards in a row"), SEE_BOARD, partial(_line, Axis.ROW)),
    Command(
        "column столбец",
        N_("column 2: the cards in a column"),
        SEE_BOARD,
        partial(_line, Axis.COLUMN),
    ),
    Command(
        "fits клетка куда",
        N_("fits 2,-1: what a cell needs; fits Rx4: where a card fits; alone: every cell"),
        SEE_BOARD,
        _fits,
    ),
    Command("scores score счёт счет", N_("scores: the scores and the pile"), SEE_BOARD, _scores),
    Command("who кто", N_("who: who is at the table"), (), _who),
    Command("language язык", N_("language ru: change the language"), (), _speak),
    Command("help ? помощь", N_("help: this list"), (), _help),
    *(
        Command(each.words, each.usage, each.needs, each.id)
        for each in ACTIONS.values()
        if each.words
    ),
)
_BY_WORD = {word: command for command in COMMANDS for word in command.words.split()}
QUIT, RESIGN = _BY_WORD["quit"], _BY_WORD["resign"]


def find_command(line: str) -> tuple[Command | None, str]:
    """The command that the line starts with, and the rest of it."""
    first, *rest = line.split(maxsplit=1)
    return _BY_WORD.get(first.lower().removeprefix("/").rstrip(".!")), "".join(rest)
