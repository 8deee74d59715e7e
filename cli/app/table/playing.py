"""The effects of a player's actions within a game."""

from cli.app.device_question import DeviceQuestion
from cli.app.table.state import SeatState
from cli.i18n import _
from engine.search import best_turns
from iota_net.background import in_background
from iota_net.protocol.messages import (
    Answer,
    Hint,
)


def answer(seat: SeatState, *, yes: bool) -> Answer | None:
    question = seat.status.question
    assert question is not None, "only a question can be answered"
    if isinstance(question, DeviceQuestion):
        seat.ways_in.answer(question.number, yes=yes)
        return None
    return Answer(question.number, yes)


def show_hand(seat: SeatState, _words: str) -> None:
    seat.hand_shown_at = seat.status.digest


def hint(seat: SeatState, _words: str) -> None:
    """Lays out the best turn, and tells the others, once for each turn."""
    turn, game = seat.turn, seat.game

    async def search() -> None:
        best = await in_background(lambda: best_turns(game.position))
        if turn and turn.game == game:
            found = _("This is the best move.") if best else _("No card fits anywhere: pass.")
            turn.lay_out(best[0].steps if best else (), found)

    if seat.hinted_at != seat.status.digest:
        seat.hinted_at = seat.status.digest
        seat.session.do(Hint())
    seat.start("hint", search)
