"""What can be typed at a table, besides a move. Both languages' words always work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from cli.app.table import needs
from cli.app.table.actions import ACTIONS
from cli.app.table.model import SeatModel
from cli.app.table.needs import SEE_BOARD, SEE_HAND, Need
from cli.app.table.round_view import awaited
from cli.failure import WrongUsage
from cli.i18n import LANGUAGES, N_, _
from cli.parsing.text import first_word
from cli.words import readouts, turns
from cli.words.amendments import tell_wait
from cli.words.guides import tell_guides, tell_limit
from cli.words.matches import tell_totals
from cli.words.players import tell_in_charge, tell_seats, tell_spectators
from cli.words.queue import tell_queue
from cli.words.readouts import Readout
from iota_net.protocol.guides import Guide
from iota_net.status import Link
from iota_net.table.events import NoteHelp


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
    is_ordinary = needs.ORDINARY.holds(seat.status)
    if is_ordinary:
        yield _("pass Rc1 Gt2: pass, and trade those cards")
    yield from (_(e.about) for e in COMMANDS if is_ordinary or needs.ORDINARY not in e.needs)


def _read_out(readout: Readout, seat: SeatModel, words: str) -> Iterable[str]:
    if readouts.names_a_card(words) and (why_not := needs.why_not(SEE_HAND, seat.status)):
        return [why_not]
    most, position = seat.status.most_guide, seat.game.position
    told = readout.read(position, words, most)
    if readout.read is readouts.read_fits:
        given = Guide.POINTS if readouts.names_a_card(words) else Guide.CELLS
        seat.session.do(NoteHelp(given.at_most(most)))
    return told


def _scores(seat: SeatModel, words: str) -> Iterable[str]:
    names = [each.name for each in seat.view.players]
    yield f"{turns.tell_scores(seat.game, names)} {turns.pile_size(seat.game)}."
    if seat.status.match:
        yield tell_totals(seat.status.match, seat.names)


def _who(seat: SeatModel, words: str) -> Iterable[str]:
    status = seat.status
    yield from (*tell_seats(status.seats), *tell_spectators(status.spectators))
    yield from (*tell_guides(status.seats), *tell_limit(status.guide_limit), *tell_queue(status))
    if status.round and (names := awaited(status)):
        yield tell_wait(names)
    if status.link is not Link.LOCAL:
        yield from tell_in_charge(status.rights.in_charge)


def _speak(seat: SeatModel, words: str) -> Iterable[str]:
    if words.lower() not in LANGUAGES:
        raise WrongUsage(_("Name one of these: {names}.").format(names=", ".join(LANGUAGES)))
    seat.profile.speak(words.lower())
    return [_("Type help for the commands.")]


COMMANDS = (
    *(
        Command(e.words, e.about, SEE_HAND if e.shows_hand else SEE_BOARD, partial(_read_out, e))
        for e in readouts.READOUTS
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


def find_command(line: str) -> tuple[Command | None, str]:
    """The command that the line starts with, and the rest of it."""
    word, rest = first_word(line)
    return _BY_WORD.get(word), rest
