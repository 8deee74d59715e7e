"""When a typed line is obeyed, and when the program has no more to do at a table.

A person's lines are answered as they are typed. From a pipe, each line waits for its moment, so
that a file of moves plays a game. With no input at all, a bot plays the seat.
"""

from contextlib import suppress

from cli.app.device_question import DeviceQuestion
from cli.app.table import needs
from cli.app.table.commands import Command
from cli.app.table.model import SeatModel
from cli.app.table.round_view import awaited
from cli.app.table.state import News
from cli.app.ways_in import Way
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.moves import read_move
from engine import IllegalMove, NotationError
from iota_net.status import Event, Link, Resigning

_SHOWING_NO_HAND = ("take-back", "yes", "no", "quit")


class Pacing:
    """A command of None stands for a move."""

    def __init__(self, seat: SeatModel, *, is_typed: bool, has_input: bool) -> None:
        self._seat, self._is_typed, self._has_input = seat, is_typed, has_input
        self._came_for_a_seat = seat.status.asking and not is_typed
        self._was_resigned = seat.status.has_resigned

    def hear(self, news: News) -> list[str]:
        """What to say of it. Raises `Failure` if a script is refused the seat that it came for."""
        event, who = (news.notice.event, news.notice.who) if news.notice else (None, "")
        if event is Event.NOT_GRANTED and self._came_for_a_seat and self._seat.status.is_watching:
            raise Failure(news.text)
        if event is Event.LOST_SEAT and self._has_input:
            return [news.text, _("To ask, type: take {name}").format(name=who)]
        return [news.text]

    def answer_unattended(self) -> None:
        """The table must not wait for nobody. But nobody is here to vouch for a guest, either."""
        question = self._seat.status.question
        is_ours = question and question.is_for_me and not isinstance(question, DeviceQuestion)
        if question and is_ours and not self._has_input:
            self._seat.do("no" if question.is_from_my_guest else "yes")

    def takes_pauses(self) -> bool:
        """What has been said stays there to be read, so a pause serves only against a clock.

        But if our player has moved to a phone, the pause is theirs to end.
        """
        seat = self._seat
        return seat.plays_elsewhere or (self._is_typed and bool(seat.status.terms.turn_time))

    def skip_pause(self) -> None:
        if not (self.takes_pauses() or needs.unmet(needs.GO_ON, self._seat.status)):
            self._seat.do("ready")

    def lifts_curtain(self, line: str, command: Command | None) -> bool:
        seat = self._seat
        shows_hand = not (command and command.run in _SHOWING_NO_HAND)
        is_meant = shows_hand if seat.status.shares_keyboard else not line
        return seat.is_curtained and seat.status.can_move and is_meant

    def is_time_for(self, command: Command | None, line: str) -> bool:
        """Or else the time will never come, and `why_not` says so."""
        status = self._seat.status
        need = needs.unmet(command.needs if command else needs.MOVE, status)
        if self._is_typed:
            return True
        if command is None and self._awaits_others:  # a move would make our question lapse
            return False
        if command and command.run == "quit":
            return not (status.sending or (status.round and status.round.is_sending))
        if command is None and status.round and status.round.answer:
            return self._changes_the_answer(line)
        if need is needs.QUESTION and status.has_resigned:  # such a player is never asked
            return True
        if need is needs.AT_TABLE and status.match_goes_on:  # just resumed, between two games
            return False
        return not (need and need.may_come) or status.can_move or self.is_done

    def _changes_the_answer(self, line: str) -> bool:
        """It is legal, and the round waits for other people. Any other is for the next round."""
        status = self._seat.status
        if status.round and not status.round.is_sending and awaited(status):
            with suppress(IllegalMove, NotationError):
                return bool(self._seat.game.position.judge(read_move(line)).laid)
        return False

    def why_not(self, command: Command | None) -> str:
        return needs.why_not(command.needs if command else needs.MOVE, self._seat.status)

    @property
    def is_working(self) -> bool:
        """On something that the last line asked for, such as a hint."""
        return bool(self._seat.tasks)

    def has_just_resigned(self) -> bool:
        """And serves nobody, so that the program is to end. It is said once."""
        seat = self._seat
        was_resigned, self._was_resigned = self._was_resigned, seat.status.has_resigned
        return self._was_resigned and not (was_resigned or seat.is_serving)

    @property
    def is_resignation_settled(self) -> bool:
        status = self._seat.status
        return status.is_alone or self.is_done or not status.has_resigned

    @property
    def is_out_of_the_game(self) -> bool:
        return self._seat.status.has_resigned and not self._seat.status.is_over

    @property
    def is_left_waiting(self) -> bool:
        """For a move that only our input could bring."""
        is_ours = self._seat.status.owes_move and not self._seat.plays_elsewhere
        return is_ours and not self._awaits_others

    @property
    def is_result_watched(self) -> bool:
        """By a person here, or on a phone whose result and review would go with this program."""
        has_audience = self._is_typed or bool(self._seat.ways_in.guests(Way.WEB))
        return has_audience and self._seat.status.is_over

    @property
    def is_done(self) -> bool:
        """We have resigned and serve nobody, or it is over and no further game is to come."""
        status = self._seat.status
        staying = sum(not seat.left for seat in status.seats) + len(status.waiting)
        has_company = staying >= status.next_terms.sizes[0]
        awaits_seat = (status.wants_next or status.asking) and status.link is Link.CONNECTED
        is_in_match = status.match_goes_on and (status.is_watching or not self._has_input)
        goes_on = (status.asked_for_rematch and has_company) or awaits_seat or is_in_match
        has_gone = status.resigning is Resigning.HEARD and not (
            status.is_over or status.wants_next or self._seat.is_serving
        )
        return (status.is_over and not goes_on) or has_gone

    @property
    def _awaits_others(self) -> bool:
        status = self._seat.status
        return status.asking and not (status.question and status.question.is_for_me)
