"""Quitting and resigning: what is asked first, and the words that are left behind."""

from cli.app.popups import Confirmation
from cli.app.table.state import SeatState
from cli.app.ways_in import Way
from cli.i18n import _
from cli.words.invocation import program
from cli.words.text import Text
from engine import MIN_PLAYERS
from iota_net.status import Link, Resigning


def guests_warning(seat: SeatState, way: Way | None = None) -> tuple[Text, ...]:
    if seat.profile.is_remote or not (names := seat.ways_in.guests(way)):
        return ()
    sentence = _("These play through this computer, and will be cut off: {names}.")
    return (Text(sentence.format(names=", ".join(names)), "fault"),)


def quit_table(seat: SeatState, _words: str) -> None:
    seat.has_quit = True


def serving_note() -> str:
    return _("Guests play through this computer, so Iota stays open, and you watch.")


def before_quitting(seat: SeatState) -> Confirmation | None:
    status, warning = seat.status, guests_warning(seat)
    if (status.is_over and not status.match_goes_on) or status.has_resigned:
        return Confirmation(_("Quit the game?"), warning, _("quit")) if warning else None
    if status.view is None:
        is_hosted_here = status.rights.is_opener and not seat.profile.is_remote
        detail = _("This closes the table.") if is_hosted_here else _("You can join again.")
    elif status.is_saved:
        waits = _("The game is saved, and your seat will wait for you.")
        if status.round and status.link is not Link.LOCAL:
            waits = _("The others play on. You can come back, and score nothing meanwhile.")
        detail = _("The game is saved.") if status.is_watching else waits
    else:
        detail = _("The latest turns could not be saved on this machine.")
    text = (Text(detail), *warning)
    return Confirmation(_("Quit the game?"), text, _("quit"))


def before_resigning(seat: SeatState) -> Confirmation:
    if sum(not each.resigned for each in seat.status.seats) <= MIN_PLAYERS:
        detail = _("That ends the game, and you lose it.")
    else:
        detail = _(
            "A bot plays your seat out, and it cannot win. You cannot come back to this game."
        )
    if seat.status.match:
        detail += f" {_('You give up the whole match.')}"
    heading = _("Resign, {name}?").format(name=seat.names[seat.game.seat or 0])
    text = (Text(detail), Text(serving_note())) if seat.is_serving else (Text(detail),)
    return Confirmation(heading, text, _("resign"), is_final=True)


def parting_words(seat: SeatState) -> list[str]:
    """Once it has been closed."""
    status = seat.status
    if status.view is None or seat.profile.is_remote:  # a guest is told when their visit ends
        return []
    facts = {"iota": program(), "id": status.game_id, "names": ", ".join(status.lacking_end)}
    others = [each for each in status.seats if not (each.mine or each.bot or each.resigned)]
    if not status.is_saved:
        sentences = [_("The latest turns could not be saved on this machine.")]
        if not status.is_over and others:
            sentences.append(_("The others have them: make room, and join the table again."))
    elif status.is_over and status.match_goes_on and not status.has_resigned:
        sentences = [_("The match is saved. To continue: {iota} resume {id}")]
    elif status.is_over:
        sentences = [_("To replay the game: {iota} replay {id}")]
        if status.lacking_end:
            sentences.append(
                _("The result may not have reached {names}. To send it: {iota} resume {id}")
            )
    elif status.has_resigned:
        sentences = [_("You have resigned.")]
        if seat.has_left_guests:
            sentences.append(_("To let your guests finish the game: {iota} resume {id}"))
        elif status.resigning is Resigning.UNHEARD:
            sentences.append(
                _("Nobody was there to be told. To tell them later: {iota} resume {id}")
            )
    else:
        sentences = [_("The game is saved. To continue: {iota} resume {id}")]
    return [sentence.format(**facts) for sentence in sentences]
