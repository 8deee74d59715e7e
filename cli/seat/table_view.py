"""Makes the view of a seat: the lobby, the game and the result."""

from dataclasses import replace
from itertools import accumulate

from cli.i18n import _
from cli.seat import effects, invitation, needs
from cli.seat.actions import ACTIONS
from cli.seat.state import SeatState
from cli.seat.view import GameView, LobbyView, Placing, PlayerView, ResultView, SeatView
from cli.words import table, turns
from cli.words.amendments import tell_question
from cli.words.text import Text
from iota_net.codes import format_code
from iota_net.status import Link


def view_of(seat: SeatState) -> SeatView:
    status, names = seat.status, seat.names
    call = status.digest if seat.turn and seat.turn.can_play else ""
    if status.question and status.question.is_for_me:
        call = f"question {status.question.number}"
    return SeatView(
        game_id=status.game_id,
        rules=status.terms.rules,
        banner=_banner(seat),
        players=tuple(
            PlayerView(
                seat=number,
                name=names[number],
                short_name=table.short_name(names[number], each.bot),
                state=table.seat_state(each),
                is_mine=each.mine,
            )
            for number, each in enumerate(status.seats)
        ),
        question=tell_question(status, names),
        call=call,
        ways=invitation.ways(seat),
        warnings=invitation.warnings(seat),
        talk=tuple(seat.talk),
        offers=tuple(offer for action in ACTIONS.values() if (offer := action.offer(seat))),
        lobby=None if status.view else _lobby(seat),
        play=_play(seat) if status.view else None,
        result=_result(seat) if status.is_over else None,
    )


def _banner(seat: SeatState) -> Text:
    status, code = seat.status, format_code(seat.session.code)
    if status.is_over:
        return Text(_("Game over"), "banner")
    if status.link is Link.SEARCHING:
        return Text(_("Looking for the table..."), "alarm")
    if status.view is None and not seat.profile.may_see_code:
        return Text(_("Waiting for the game"), "banner")
    if status.view is None:
        words = _("Table code: {code}") if code else _("No code needed")
        return Text(words.format(code=code), "banner")
    name = seat.names[status.view.to_move]
    if name in effects.away(status) and not needs.unmet(ACTIONS["cover"].needs, status):
        return Text(_("Waiting for {name}, who is away").format(name=name), "alarm")
    if status.sending:
        return Text(_("Sending your move..."))
    if status.can_move:
        return Text(_("Your turn, {name}").format(name=name), "banner")
    return Text(_("{name} to move").format(name=name))


def _lobby(seat: SeatState) -> LobbyView:
    status = seat.status
    return LobbyView(
        seats=tuple(table.tell_seats(status.seats, marks_own=True)),
        free_seats=(_("free seat"),) * (status.terms.capacity - len(status.seats)),
        spectators=tuple(table.tell_spectators(status.spectators)),
        start=table.tell_start(status.terms, status.in_charge),
        terms=tuple(table.tell_terms(status.terms)),
        firewall=() if seat.profile.is_remote else (table.firewall_note(),),
    )


def _play(seat: SeatState) -> GameView:
    game, names = seat.game, seat.names
    note, call = _("You are watching.") if game.seat is None else "", ""
    if seat.is_curtained:
        game, note = replace(game, hand=()), _("The hand is hidden.")
        call = turns.call_to_keyboard(names[game.to_move]) if seat.status.can_move else ""
    latest = []
    for turn in game.turns[-1:]:
        outcome = f"+{turn.points}" if turn.laid else turns.passing(turn)
        latest.append(Text(f"{names[turn.seat]} {outcome}", f"seat{turn.seat}"))
    return GameView(
        game=game,
        played_by=tuple(names[turn.seat] for turn in game.turns),
        hand_note=note,
        call_to_keyboard=call,
        latest=tuple(latest),
        deadline=seat.status.deadline,
    )


def _result(seat: SeatState) -> ResultView:
    game, names, status = seat.game, seat.names, seat.status
    placings, totals = [], []
    for number, each in enumerate(status.seats):
        own = [turn for turn in game.turns if turn.seat == number and turn.laid]
        best = None if each.resigned else max(own, key=lambda turn: turn.points, default=None)
        note = _("resigned") if each.resigned else ""
        placings.append(Placing(number, names[number], game.scores[number], best, note))
        gains = [turn.points if turn.seat == number else 0 for turn in game.turns]
        totals.append(tuple(accumulate(gains, initial=game.scores[number] - sum(gains))))
    notes = [*map(Text, [table.tell_games_won(status.seats), *seat.head_to_head])]
    if status.asked_for_rematch:
        notes.append(Text(table.tell_rematch_wait(status.seats), "good"))
    return ResultView(
        verdict=(
            Text(turns.tell_winners(game, names), "good"),
            Text(turns.tell_ending(game), "dim"),
        ),
        placings=tuple(sorted(placings, key=lambda p: (p.seat not in game.winners, -p.score))),
        totals=tuple(totals),
        events=tuple(table.tell_outcome(seat.session.finished_log)),
        notes=tuple(notes),
    )
