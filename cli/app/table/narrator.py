"""What has changed at the table since it was last told, for those who read and do not look."""

from collections.abc import Callable, Iterable, Iterator

from cli.app.moments import moments_of
from cli.app.table import needs
from cli.app.table.invitation import warnings
from cli.app.table.leaving import serving_note
from cli.app.table.model import SeatModel
from cli.app.table.result_view import is_last_to_be_ready
from cli.app.table.round_narrator import RoundNarrator
from cli.app.table.seats import overdue
from cli.app.table.view import ResultView, SeatView, WayView
from cli.app.ways_in import Way
from cli.i18n import N_, _
from cli.words import matches, turns
from cli.words.cells import swap_offers
from cli.words.guides import tell_guides, tell_limit
from cli.words.notices import tell_notice
from cli.words.players import tell_auto_choice, tell_rematch_wait
from cli.words.queue import tell_crowd, tell_queue, tell_wait_for_a_seat
from cli.words.readouts import read_board, read_hand
from cli.words.results import tell_games_won, tell_winners
from cli.words.terms import tell_terms
from engine import Move, View
from engine.duplicate import DuplicateView
from iota_net.protocol.guides import Guide
from iota_net.protocol.result import Result
from iota_net.status import Event, Link, Notice, Status

_SHUT = {Way.WEB: N_("The page is off."), Way.SSH: N_("Guests can no longer come by ssh.")}


class Narrator:
    def __init__(
        self, seat: SeatModel, *, has_input: bool, takes_pauses: Callable[[], bool]
    ) -> None:
        self._seat, self._has_input, self._takes_pauses = seat, has_input, takes_pauses
        self._rounds: dict[str, RoundNarrator] = {}
        """For the game of that id."""
        self._last: Status | None = None
        self._ways: dict[str, WayView] = {}
        self._head_to_head: list[str] = []
        self._calls: list[str] = []

    def news(self) -> list[str]:
        view, status, last = self._seat.view, self._seat.status, self._last
        lines = [*self._new_ways(view), *([] if last else self._arrival(view))]
        self._last = status
        if status.view is None:
            return [*lines, *self._new_question(view, last), *self._new_calls(view)]
        if last and last.game_id not in ("", status.game_id):
            lines += tell_auto_choice(status.seats)
        before = last.view if last and last.game_id == status.game_id else None
        is_same_end = before and before.is_over and before.turns == status.view.turns
        if isinstance(status.view, DuplicateView):
            lines += self._news_of_rounds(status.view)
            if view.result and status.result and not is_same_end:
                lines += self._result(view, view.result, status.result, status.view)
        elif not (is_same_end or (last and last.digest == status.digest)):
            is_same_seat = before and (before.seat is None) == (status.view.seat is None)
            lines += self._progress(view, status.view, before if is_same_seat else None)
        lines += [*self._new_question(view, last), *self._new_calls(view)]
        if self._has_input and self._head_to_head is not self._seat.head_to_head:
            self._head_to_head = self._seat.head_to_head
            lines += self._head_to_head
        return lines

    def outcome(self, action: str, before: SeatView) -> Iterable[str]:
        """What there is to say after an action, besides the table's own news of it."""
        seat, turn = self._seat, self._seat.turn
        had_page = any(way.is_link for way in before.ways)
        if action == "best-move" and turn and before.play and turn.game == before.play.game:
            if (best := turn.draft).steps:
                yield f"{turns.steps_in_words(best.steps)}. {turns.score_sum(best.score)}."
            elif turn.remark:
                yield turn.remark.text
            move = best.move if best.steps else Move(traded=turn.advised_trade)
            yield _("To play it, type: {move}").format(move=move)
        elif action == "rematch" and seat.status.is_over:
            yield tell_rematch_wait(seat.status)
        elif action == "play-next":
            yield from filter(None, [tell_wait_for_a_seat(seat.status)])
        elif action == "web" and had_page:
            yield from (line for way in seat.view.ways[:1] for line in _in_lines(way))
        elif action == "resign" and seat.is_serving:
            yield serving_note()
        elif action == "cover":
            yield seat.advice(action)

    def lift_curtain(self) -> list[str]:
        self._seat.do("show-hand")
        return list(self._your_turn(self._seat.game))

    def _news_of_rounds(self, game: DuplicateView) -> Iterator[str]:
        seat, game_id = self._seat, self._seat.status.game_id
        if game_id not in self._rounds:
            is_asked = self._takes_pauses()
            narrator = RoundNarrator(seat, has_input=self._has_input, is_asked_if_ready=is_asked)
            self._rounds = {game_id: narrator}
        return self._rounds[game_id].news(game)

    def _new_question(self, view: SeatView, last: Status | None) -> list[str]:
        question = self._seat.status.question
        if question is None or question == (last and last.question):
            return []
        return [f"{view.question} {_('Type yes or no.')}" if question.is_for_me else view.question]

    def _new_calls(self, view: SeatView) -> list[str]:
        """What the player might now want to type. Each is said once, for as long as it holds."""
        status, calls = self._seat.status, []
        if status.is_over and not status.match_goes_on:
            calls += tell_queue(status)
        if self._has_input:
            if status.is_crowded and status.in_charge:
                calls.append(f"{tell_crowd()} {_('For that, type: duplicate')}")
            if is_last_to_be_ready(status):
                calls.append(f"{view.banner.text}. {_('To play, type: rematch')}")
            if needs.COVERED.holds(status):
                calls.append(f"{view.banner.text}. {_('To play on yourself, type: here')}")
            sentence = _("{name} has not moved for a long time. To ask for a bot, type: cover")
            if status.rights.may_cover:
                calls += [sentence.format(name=name) for name in overdue(status)]
        before, self._calls = self._calls, calls
        return [each for each in calls if each not in before]

    def _new_ways(self, view: SeatView) -> Iterator[str]:
        """Tells each way in to this computer once, and again whenever its address changes."""
        seat = self._seat
        has_opened = seat.status.link is Link.HOSTING and (not self._last or "iota" in self._ways)
        ways = {way.id: way for way in view.ways if has_opened or way.id != "iota"}
        for way in sorted(ways.values(), key=lambda way: way.id != "iota"):
            if way != self._ways.get(way.id) and not seat.profile.is_remote:
                yield from _in_lines(way, () if self._ways else warnings(seat))
                self._ways[way.id] = way
        for way_in, sentence in _SHUT.items():
            if way_in not in ways and way_in in self._ways:
                del self._ways[way_in]
                yield _(sentence)

    def _arrival(self, view: SeatView) -> Iterator[str]:
        status = self._seat.status
        if status.link is not Link.LOCAL:
            yield _("You are {name}.").format(name=self._seat.session.name)
        yield from (*tell_terms(status.terms), *tell_limit(status.guide_limit))
        if view.lobby:
            names = ", ".join(self._seat.names) or _("nobody yet")
            yield _("At the table: {names}.").format(names=names)
            for seat in status.seats:
                if seat.head_start:
                    given = Notice(Event.HEAD_START, seat.name, str(seat.head_start))
                    yield tell_notice(given, status.seats)
            yield from (*view.lobby.firewall, view.lobby.start)
        if self._has_input:
            if view.lobby and status.in_charge:
                yield _("Type start to begin, or bot easy to add a bot.")
            yield _("Type help for the commands.")

    def _progress(self, view: SeatView, game: View, before: View | None) -> Iterator[str]:
        assert view.play is not None, "only a game makes progress"
        names, status = self._seat.names, self._seat.status
        known = len(before.turns) if before else 0
        if before and _outline(game)[:known] == _outline(before):
            for moment in moments_of(game, view.play.played_by, since=known):
                yield from moment.sentences
        else:
            if status.match:
                yield matches.tell_totals(status.match, names)
            yield _("The players, in order: {names}.").format(names=", ".join(names))
            yield from (*tell_guides(status.seats), *read_board(game.board))
        is_news = not (before and turns.end_warning(before))
        if view.play.end_warning and (is_news or (game.is_my_turn and self._has_input)):
            yield view.play.end_warning
        if view.result and status.result:
            yield from self._result(view, view.result, status.result, game)
        elif game.is_my_turn and self._has_input and not status.has_resigned:
            yield f"{turns.tell_scores(game, names)} {turns.pile_size(game)}."
            if self._seat.is_curtained:
                yield turns.call_to_keyboard(names[game.to_move], hides=status.shares_keyboard)
            else:
                yield from self._your_turn(game)
        elif self._has_input:
            yield _("{name} to move").format(name=names[game.to_move]) + "."

    def _result(
        self, view: SeatView, shown: ResultView, result: Result, game: View
    ) -> Iterator[str]:
        names, status = [each.name for each in view.players], self._seat.status
        yield from (turns.tell_ending(game), *shown.events, turns.tell_scores(game, names))
        yield from filter(None, [tell_winners(result), shown.best_moment_in_words])
        if status.match:
            yield matches.tell_totals(status.match, names)
        else:
            yield from tell_games_won(status.games_won, len(names), result)
        if shown.is_match_over:
            yield shown.verdict[0].text
        elif status.match and self._has_input and not status.is_watching:
            yield _("Type rematch for the next game.")

    def _your_turn(self, game: View) -> Iterator[str]:
        yield read_hand(game.hand)
        if self._seat.guide is not Guide.NONE:
            yield from swap_offers(game.board, game.hand).values()
        yield _("Your turn, {name}").format(name=self._seat.names[game.to_move]) + "."


def _outline(game: View) -> list[object]:
    """The turns as any seat sees them. After a fork, the old ones are not the start of the new."""
    return [(turn.move.steps, turn.traded) for turn in game.turns]


def _in_lines(way: WayView, warnings: Iterable[str] = ()) -> list[str]:
    return [way.how, f"  {way.line}", *warnings, *way.notes]
