"""Makes the view of a seat: the lobby, the game and the result."""

from collections.abc import Sequence
from dataclasses import replace

from cli.app.device_question import DeviceQuestion
from cli.app.moments import moments_of, turns_in_a_round
from cli.app.players import PlayerView, players_at, style_of
from cli.app.table import invitation, needs, round_view, seats
from cli.app.table.actions import ACTIONS
from cli.app.table.result_view import is_last_to_be_ready, result_of
from cli.app.table.state import SeatState
from cli.app.table.view import GameView, LobbyView, SeatView
from cli.app.ways_in import Way
from cli.i18n import _, ngettext
from cli.words import matches, turns
from cli.words.amendments import tell_device_question, tell_question
from cli.words.guides import tell_guides, tell_limit
from cli.words.players import tell_seats, tell_spectators
from cli.words.queue import tell_crowd, tell_queue, tell_wait_for_a_seat
from cli.words.rounds import tell_standing_answer
from cli.words.terms import tell_start, tell_terms
from cli.words.text import Text
from engine import MAX_PLAYERS
from engine.duplicate import DuplicateView
from iota_net.codes import format_code
from iota_net.protocol.messages import Whereabouts
from iota_net.status import Link


def view_of(seat: SeatState) -> SeatView:
    status, players = seat.status, players_at(seat.status)
    call = status.turn_id if seat.turn and seat.turn.can_play and status.owes_move else ""
    stage = matches.tell_stage(status.match)
    if isinstance(status.view, DuplicateView):
        stage = round_view.stage_of(status, status.view)
    if status.question and status.question.is_for_me:
        call = f"question {status.question.number}"
    elif is_last_to_be_ready(status):
        call = f"after {status.game_id}"
    return SeatView(
        game_id=status.game_id,
        rules=status.terms.rules,
        stage=stage,
        banner=_banner(seat),
        players=players,
        guides=tuple(tell_guides(status.seats)),
        question=_question(seat),
        is_asked=bool(status.question and status.question.is_for_me),
        is_playing=not needs.unmet((needs.STARTED, needs.UNFINISHED, needs.PLAYER), status),
        is_on_network=status.link is not Link.LOCAL,
        call=call,
        ways=invitation.ways(seat),
        warnings=invitation.warnings(seat),
        talk=tuple(each.line for each in seat.talk),
        offers=tuple(offer for action in ACTIONS.values() if (offer := action.offer(seat))),
        lobby=None if status.view else _lobby(seat),
        play=_play(seat, players) if status.view else None,
        result=result_of(seat, status.result, players) if status.result else None,
    )


def _question(seat: SeatState) -> str:
    if isinstance(asked := seat.status.question, DeviceQuestion):
        return tell_device_question(asked.newcomer, asked.shown, is_known=asked.is_known)
    if seat.status.is_crowded and seat.status.in_charge:
        return tell_crowd()
    return tell_question(seat.status, seat.names)


def _banner(seat: SeatState) -> Text:
    status = seat.status
    if is_last_to_be_ready(status):
        return Text(_("The others are waiting for you"), "banner")
    if status.is_over:
        is_match_over = status.match and status.match.is_over
        return Text(_("Match over") if is_match_over else _("Game over"), "banner")
    if status.link is Link.SEARCHING:
        return Text(_("Looking for the table..."), "alarm")
    if status.view is None:
        is_by_page = Way.WEB in seat.ways_in.opened or not seat.profile.may_see_code
        return Text(_("Waiting for the game") if is_by_page else _tell_code(seat), "banner")
    if status.round:
        return round_view.banner_of(status, status.round)
    name, mover = seat.names[status.view.to_move], status.seats[status.view.to_move]
    if name in seats.away(status) and not needs.unmet(ACTIONS["cover"].needs, status):
        return Text(_("Waiting for {name}, who is away").format(name=name), "alarm")
    if needs.COVERED.holds(status):
        return Text(_("A bot is playing for you"), "alarm")
    if mover.whereabouts is Whereabouts.ASLEEP and not mover.mine:
        return Text(_("Waiting for {name}, whose phone is asleep").format(name=name))
    if status.sending:
        return Text(_("Sending your move..."))
    if status.can_move:
        return Text(_("Your turn, {name}").format(name=name), "banner")
    return Text(_("{name} to move").format(name=name))


def _tell_code(seat: SeatState) -> str:
    """Only programs and ssh use the code, so it leads only at a table with no page."""
    if not seat.profile.may_see_code:
        return ""
    code = format_code(seat.session.code)
    return _("Table code: {code}").format(code=code) if code else _("No code needed")


def _lobby(seat: SeatState) -> LobbyView:
    status = seat.status
    free = status.terms.capacity - len(status.seats)
    counted = ngettext("{n} free seat", "{n} free seats", free).format(n=free)
    return LobbyView(
        code=_tell_code(seat) if Way.WEB in seat.ways_in.opened else "",
        seats=tuple(tell_seats(status.seats, marks_own=True)),
        free_seats=(counted,)
        if free and status.terms.capacity > MAX_PLAYERS
        else (_("free seat"),) * free,
        spectators=(*tell_spectators(status.spectators), *tell_queue(status)),
        start=tell_start(status.terms, status.rights.in_charge, is_mine=status.in_charge),
        terms=(*tell_terms(status.terms), *tell_limit(status.guide_limit)),
        firewall=() if seat.profile.is_remote else (invitation.firewall_note(),),
    )


def _play(seat: SeatState, players: Sequence[PlayerView]) -> GameView:
    game, names = seat.game, seat.names
    note, call = _("You are watching.") if game.seat is None else "", ""
    if seat.status.wants_next and game.seat is None:
        note = (
            " ".join([*tell_queue(seat.status), tell_wait_for_a_seat(seat.status)]).strip() or note
        )
    status = seat.status
    if seat.is_curtained:
        if status.round and not status.shares_keyboard:
            note = _("You answer on your other device.")
        else:
            game, note = replace(game, hand=()), _("The hand is hidden.")
        call = turns.call_to_keyboard(names[game.to_move]) if status.can_move else ""
    played_by, closed_round = seat.played_by, None
    moments = moments_of(game, played_by, since=len(game.turns) - turns_in_a_round(game))
    latest = [
        Text(each.in_short, "chain" if each.chains else style_of(players, each.turn.seat))
        for each in moments[-1:]
    ]
    if isinstance(game, DuplicateView):
        if game.rounds and (status.is_in_pause or game.is_over):
            closed_round = round_view.round_view_of(status, game.rounds[-1], names)
        answer = None if seat.is_curtained else round_view.score_of_answer(status)
        latest = [Text(tell_standing_answer(answer.points), "good")] if answer else []
    return GameView(
        game=game,
        played_by=played_by,
        hand_note=note,
        closed_round=closed_round,
        call_to_keyboard=call,
        is_shared=status.shares_keyboard,
        moments=tuple(moments),
        latest=tuple(latest),
        end_warning=turns.end_warning(game),
        deadline=status.deadline,
    )
