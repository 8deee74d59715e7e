"""Turns what a peer knows into the `Status` that its player is shown."""

from dataclasses import replace
from typing import NamedTuple

from engine import View
from iota_net.protocol.charter import Terms
from iota_net.protocol.colours import colours_of
from iota_net.protocol.entries import SeatChange
from iota_net.protocol.guides import Guidance
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Chair, Changes, Cover, Roster
from iota_net.status import Link, OpenQuestion, Resigning, Rights, RoundStatus, Seat, Status
from iota_net.storage.records import Owner
from iota_net.table.giving_way import giving_way
from iota_net.table.next_game import unchanged


class Facts(NamedTuple):
    """All that a status is made from. Most steps change none, and then it need not be made anew."""

    me: Owner
    link: Link
    log: Log | None
    roster: Roster | None
    changes: Changes | None
    guidance: Guidance
    resigning: tuple[str, ...]
    own_resignation: Resigning
    lacking_end: tuple[str, ...]
    lacks_earlier_game: bool
    round: RoundStatus | None
    deadline: float | None
    is_sending: bool
    is_asking: bool
    is_saved: bool
    wants_next: bool
    wants_rematch: bool


def status_of(facts: Facts) -> Status:
    me, link, log, roster = facts.me, facts.link, facts.log, facts.roster
    source = log.charter if log else roster
    terms = source.terms if source else Terms()
    finished = log if log and log.game.is_over else None
    following = (facts.changes or unchanged(finished)) if finished else None
    take_back = log.take_back_for(me.key) if log else None
    is_at_table = link in (Link.HOSTING, Link.CONNECTED)
    return Status(
        link=Link.LOCAL if me.local and link is not Link.CLOSED else link,
        terms=terms,
        seats=_seats(facts),
        spectators=tuple(each.name for each in roster.spectators) if roster else (),
        host=roster.host_name if roster else "",
        rights=_rights(me.key, roster, is_at_table=is_at_table) if roster else Rights(),
        guide_limit=facts.guidance.limit,
        view=_view(log, me.key, facts.round) if log else None,
        round=facts.round,
        is_crowded=roster is not None and roster.is_crowded,
        game_id=log.charter.id if log else "",
        digest=log.digest if log else "",
        seated=roster is not None and link is not Link.CLOSED,
        sending=facts.is_sending,
        deadline=facts.deadline,
        question=_question(me.key, log, roster) if log and roster else None,
        asking=facts.is_asking,
        can_take_back=bool(log and take_back and log.allows(take_back)),
        waiting=roster.waiting if roster else (),
        wants_next=facts.wants_next,
        next_bots=roster.next_bots if roster else None,
        next_terms=following.terms if following else terms,
        next_head_starts=following.head_starts if following else _head_starts(log, roster),
        has_changes=following is not None and facts.changes is not None,
        result=finished.result if finished else None,
        games_won=finished.games_won if finished else (),
        match=log.match if log else None,
        authors=log.authors if log else (),
        handovers=log.handovers if log else (),
        resigning=facts.own_resignation,
        is_saved=facts.is_saved,
        lacking_end=log.names_of(facts.lacking_end) if log else (),
        lacks_earlier_game=facts.lacks_earlier_game,
    )


def _view(log: Log, key: str, now: RoundStatus | None) -> View:
    if now is None:
        return log.view(log.seat_of(key))
    return log.view(now.seat) if now.is_open else replace(log.view(now.seat), hand=())


def _head_starts(log: Log | None, roster: Roster | None) -> dict[str, int]:
    if log or roster is None:
        return unchanged(log).head_starts if log else {}
    claimed = {chair.player.name: chair.ahead for chair in roster.chairs if chair.ahead}
    return roster.unclaimed_head_starts | claimed


def _giving_way(log: Log, roster: Roster) -> set[str]:
    """By their `chair_key`, if everyone who has not left plays on."""
    staying = [chair for chair in roster.chairs if chair.player.key and not chair.left]
    bots = (
        [each for each in log.players if each.bot] if roster.next_bots is None else roster.next_bots
    )
    going = giving_way(log, staying, bots, len(roster.waiting), roster.next_terms)
    return {each.chair_key for each in going}


def _seats(facts: Facts) -> tuple[Seat, ...]:
    """The log says who plays. The roster, which may lag behind it, says how they are."""
    me, log, roster = facts.me, facts.log, facts.roster
    chairs = {chair.player.chair_key: chair for chair in roster.chairs} if roster else {}
    players = log.players if log else [chair.player for chair in chairs.values()]
    colours = log.colours if log else colours_of(players)
    is_current = roster is not None and roster.game == (log.charter.game if log else 0)
    free = log.free_seats(me.key, roster.present) if log and roster else ()
    may_lack_seats = roster and (roster.waiting or roster.changes) and is_current
    going = _giving_way(log, roster) if log and roster and may_lack_seats else ()
    on_network, now = None if me.local else roster, facts.round
    is_same_round = bool(now and roster and roster.round and roster.round.id == now.id)
    found = []
    for number, player in enumerate(players):
        mine = player.key == me.key
        chair = chairs.get(player.chair_key) or Chair(player, present=mine or bool(player.bot))
        guide = chair.guide and chair.guide.at_most(facts.guidance.limit.most_for(player.name))
        found.append(
            Seat(
                name=player.name,
                bot=player.exact_level,
                colour=colours[number],
                auto=player.auto,
                mine=mine,
                hosting=on_network is not None and player.key == on_network.host,
                in_charge=on_network is not None and player.key in on_network.in_charge,
                present=chair.present,
                covered=chair.covered,
                wants_rematch=facts.wants_rematch if mine else chair.again and is_current,
                left=chair.left and is_current,
                resigned=player.key in facts.resigning or bool(log and number in log.game.resigned),
                head_start=log.head_starts[number] if log else chair.ahead,
                is_free=number in free,
                whereabouts=chair.whereabouts,
                is_overdue=chair.is_overdue and not mine,
                offers_seat=chair.offers_seat and is_current,
                gives_way=player.chair_key in going,
                guide=facts.guidance.in_force(player.name) if mine else guide,
                is_done=chair.is_done and is_same_round,
            )
        )
    return tuple(found)


def _rights(key: str, roster: Roster, *, is_at_table: bool) -> Rights:
    people = {each.key: each.name for each in roster.people}
    deputies = {each.key: people.get(each.key, each.name) for each in roster.deputies}
    return Rights(
        in_charge=roster.names_of(roster.in_charge),
        is_mine=is_at_table and key in roster.in_charge,
        is_opener=key == roster.opener,
        may_cover=roster.may_cover(key),
        deputies=tuple(deputies.values()),
        could_be_deputies=tuple(name for k, name in people.items() if k not in (key, *deputies)),
        removable=tuple(each.name for each in roster.removable_by(key)),
        removed=tuple(each.name for each in roster.removed),
    )


def _question(key: str, log: Log, roster: Roster) -> OpenQuestion | None:
    if (asked := roster.question) is None:
        return None
    subject, seat = asked.subject, asked.subject.seat
    if not (seat == log.game.to_move if isinstance(subject, Cover) else log.allows(subject)):
        return None
    newcomer = subject.player if isinstance(subject, SeatChange) else None
    return OpenQuestion(
        number=asked.number,
        seat=seat,
        newcomer=newcomer.name if newcomer else "",
        saw_cards=asked.saw_cards,
        is_for_me=key in asked.waiting,
        is_agreed=not asked.waiting,
        waiting_for=roster.names_of(asked.waiting),
        is_from_my_guest=bool(newcomer and newcomer.through == key and log.players[seat].key),
        is_about_cover=isinstance(subject, Cover),
    )
