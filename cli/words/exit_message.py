"""What is left on the terminal after a game."""

from cli.i18n import _
from cli.words.join_line import program
from iota_net.session import Session


def exit_message(session: Session) -> list[str]:
    status = session.status
    if status.view is None or not session.is_saved:
        return []
    if status.is_over:
        sentence = _("To replay the game: {program} replay {id}")
    else:
        sentence = _("The game is saved. To continue: {program} resume {id}")
    return [sentence.format(program=program(), id=status.game_id)]
