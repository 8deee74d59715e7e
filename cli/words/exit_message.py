"""What is left on the terminal after a game."""

from cli.i18n import _
from cli.words.invocation import program
from iota_net.session import Session


def exit_message(session: Session) -> list[str]:
    status = session.status
    if status.view is None:
        return []
    facts = {"iota": program(), "id": status.game_id, "names": ", ".join(session.lacking_end)}
    others = [seat for seat in status.seats if not (seat.mine or seat.bot or seat.resigned)]
    if not session.is_saved:
        sentences = [_("The latest turns could not be saved on this machine.")]
        if not status.is_over and others:
            sentences.append(_("The others have them: make room, and join the table again."))
    elif status.is_over:
        sentences = [_("To replay the game: {iota} replay {id}")]
        if session.lacking_end:
            sentences.append(
                _("The result may not have reached {names}. To send it: {iota} resume {id}")
            )
    elif status.has_resigned:
        sentences = [_("You have left the game for good.")]
        if status.is_alone:
            sentences.append(
                _("Nobody was there to be told. To tell them later: {iota} resume {id}")
            )
    else:
        sentences = [_("The game is saved. To continue: {iota} resume {id}")]
    return [sentence.format(**facts) for sentence in sentences]
