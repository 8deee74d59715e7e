"""What has changed in a duplicate game since it was last told. `narrator.py` tells the rest."""

from collections.abc import Iterator

from cli.app.table import round_view
from cli.app.table.model import SeatModel
from cli.i18n import _
from cli.words import rounds, turns
from cli.words.misses import tell_miss
from cli.words.queue import tell_wait_for_a_seat
from cli.words.readouts import read_board, read_hand
from cli.words.terms import seconds
from engine import Move
from engine.duplicate import DuplicateView, Round


class RoundNarrator:
    """For one game."""

    def __init__(self, seat: SeatModel, *, has_input: bool, is_asked_if_ready: bool) -> None:
        self._seat, self._has_input, self._is_asked = seat, has_input, is_asked_if_ready
        self._closed: int | None = None
        """How many rounds have been told."""
        self._opened, self._answer, self._was_held_up = "", ("", ""), False

    def news(self, game: DuplicateView) -> Iterator[str]:
        status = self._seat.status
        if self._closed is None or self._closed > len(game.rounds):
            yield _("The players, in order: {names}.").format(names=", ".join(self._seat.names))
            yield from read_board(game.board)
            self._closed = len(game.rounds)
        closed, self._closed = game.rounds[self._closed :], len(game.rounds)
        for each in closed:
            yield from self._outcome(each)
        if (now := status.round) is None or not status.seated:
            return
        if closed:
            yield turns.tell_scores(game, self._seat.names)
            if self._is_asked and not (now.is_open or now.is_ready or status.is_watching):
                yield _("Type ready to go on without waiting.")
        if now.is_held_up and not self._was_held_up:
            yield f"{self._seat.view.banner.text}."
        self._was_held_up = now.is_held_up
        if now.is_open and self._opened != status.turn_id:
            self._opened = status.turn_id
            yield from self._opening(game)
        score = round_view.score_of_answer(status)
        if score and self._answer != (now.id, now.answer):
            self._answer, steps = (now.id, now.answer), Move.parse(now.answer).steps
            yield f"{turns.steps_in_words(steps)}. {rounds.tell_standing_answer(score.points)}"

    def _opening(self, game: DuplicateView) -> Iterator[str]:
        seat, time = self._seat, self._seat.status.terms.turn_time
        clock = [_("Time for a turn: {time}.").format(time=seconds(time))] if time else []
        stage = round_view.stage_of(seat.status, game)
        yield " ".join([f"{stage}.", f"{turns.pile_size(game)}.", *clock])
        if game.seat is None and seat.status.wants_next:
            yield tell_wait_for_a_seat(seat.status)
        if game.seat is not None and seat.is_curtained:
            yield turns.call_to_keyboard(seat.names[game.seat], hides=seat.status.shares_keyboard)
            return
        yield read_hand(game.hand, is_own=game.seat is not None)
        if game.seat is not None and self._has_input:
            yield _("Your turn, {name}").format(name=seat.names[game.seat]) + "."

    def _outcome(self, closed: Round) -> Iterator[str]:
        names = self._seat.names
        yield from (rounds.tell_best(closed), rounds.tell_finders(closed, names, names_all=True))
        if (seat := round_view.own_seat_in(self._seat.status, closed)) is not None:
            miss = round_view.miss_in(closed, seat)
            told = rounds.tell_answer(closed.answer_of(seat))
            yield f"{told} {tell_miss(miss)}" if miss else told
        yield from round_view.answers_at_the_keyboard(self._seat.status, closed)
        yield rounds.tell_gains(closed, names)
