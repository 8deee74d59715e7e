"""The effects of a player's actions within a game."""

from collections.abc import Callable

from cli.app.device_question import DeviceQuestion
from cli.app.popups import Confirmation
from cli.app.table.round_view import awaited
from cli.app.table.state import SeatState
from cli.app.turn import TurnBuilder
from cli.i18n import _
from cli.people.misses import chains_of
from cli.words.amendments import tell_wait
from cli.words.cards import card_name
from cli.words.text import Text
from engine import Draft
from engine.search import best_turns
from iota_net.background import in_background
from iota_net.protocol.messages import (
    CloseRound,
    Hint,
    Vote,
)


def answer(seat: SeatState, *, yes: bool) -> Vote | None:
    question = seat.status.question
    assert question is not None, "only a question can be answered"
    if isinstance(question, DeviceQuestion):
        seat.ways_in.answer(question.number, yes=yes)
        return None
    return Vote(question.number, yes)


def show_hand(seat: SeatState, _words: str) -> None:
    seat.hand_shown_at = seat.status.turn_id
    seat.note_return()


def close_round(seat: SeatState, _words: str) -> CloseRound:
    assert seat.status.round is not None, "the action needs an open round"
    return CloseRound(seat.status.round.id)


def before_closing_round(seat: SeatState) -> Confirmation:
    return Confirmation(
        _("Close the round?"), (Text(tell_wait(awaited(seat.status))),), _("close the round")
    )


def hint(seat: SeatState, words: str) -> None:
    """A nudge, and when asked again, the best turn. The others are told once for each turn."""
    if seat.hinted_at == seat.status.digest:
        best_move(seat, words)
    else:
        _search(seat, "nudge", _nudge)


def best_move(seat: SeatState, _words: str) -> None:
    _search(seat, "hint", lambda turn, best: turn.lay_out(best.steps, _("This is the best move.")))


def _search(seat: SeatState, name: str, show: Callable[[TurnBuilder, Draft], None]) -> None:
    turn, game = seat.turn, seat.game

    async def search() -> None:
        best = await in_background(lambda: best_turns(game.position))
        if turn and turn.game == game and best:
            show(turn, best[0])
        elif turn and turn.game == game:
            turn.advise_a_pass()

    if seat.hinted_at != seat.status.digest:
        seat.hinted_at = seat.status.digest
        seat.session.do(Hint())
    seat.start(name, search)


def _nudge(turn: TurnBuilder, best: Draft) -> None:
    if best.steps == turn.draft.steps:
        turn.say(_("This is the best move."), "tip")
    elif best.steps[0] not in best.laid:
        turn.give_nudge(_("There is a joker to be won."))
    elif chains_of(best.score):
        turn.give_nudge(_("There is a chain to be made."))
    else:
        card = best.steps[0].card.held
        turn.give_nudge(_("Begin with this card: {card}.").format(card=card_name(card)), card)
