"""The game after this one: a rematch, or the next of a match, with any changes."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from iota_net.limits import MAX_HEAD_STARTS
from iota_net.protocol.charter import LOCAL_KEY, Charter, MatchGame, Player, Previous, Terms
from iota_net.protocol.entries import HeadStart, Resignation
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Changes, ChangeTerms, GiveHeadStart, Roster
from iota_net.table.giving_way import giving_way
from iota_net.table.new_game import as_match, begin, bot_player, keyed_hash
from iota_net.text import free_name


def unchanged(log: Log) -> Changes:
    given = ((each.player.name, each.revision) for each in log.amendments)
    head_starts = {name: each.points for name, each in given if isinstance(each, HeadStart)}
    return Changes(log.charter.terms, head_starts)


class NextGame:
    """What has been chosen for it. A new host takes it from the roster, or else from its save."""

    def __init__(self, log: Log, inherited: Roster | None, saved: Changes | None) -> None:
        known = inherited if inherited and inherited.game == log.charter.game else None
        self._bots = known.next_bots if known else None
        self.changes = known.changes if known else saved

    def terms(self, last: Charter) -> Terms:
        return self.changes.terms if self.changes else last.terms

    def continues_match(self, log: Log) -> bool:
        """A match can be given up, by changing to single games."""
        is_wanted = self.changes is None or self.changes.terms.match
        return is_wanted and log.match is not None and not log.match.is_over

    def change(self, log: Log, order: ChangeTerms | GiveHeadStart) -> None:
        old = self.changes or unchanged(log)
        if isinstance(order, ChangeTerms):
            terms = order.applied_to(old.terms)
            if terms.duplicate and len(log.names_of([LOCAL_KEY])) > 1:  # they answer one by one
                terms = replace(terms, turn_time=None)
            new = replace(old, terms=terms)
        else:
            given = (old.head_starts | {order.name: order.points}).items()
            new = replace(old, head_starts={name: points for name, points in given if points})
        if len(new.head_starts) <= MAX_HEAD_STARTS:
            self.changes = None if new == unchanged(log) else new

    def bots(self, log: Log) -> tuple[Player, ...]:
        return tuple(each for each in log.players if each.bot) if self._bots is None else self._bots

    def add_bot(self, log: Log, level: str, *, auto: bool) -> None:
        if len(bots := self.bots(log)) < self.terms(log.charter).sizes[-1] - 1:
            self._bots = (*bots, bot_player(level, [*log.players, *bots], auto=auto))

    def remove_bot(self, log: Log, name: str) -> bool:
        before = self.bots(log)
        self._bots = tuple(each for each in before if each.name != name)
        return self._bots != before

    def deal(
        self, log: Log, roster: Roster, staying: Collection[str], waiting: Sequence[Player]
    ) -> Log | None:
        """The first seat moves to the end. None if too few would play."""
        changes = self.changes or unchanged(log)
        order = (*range(1, len(log.players)), 0)
        seated = {n: replace(roster.chairs[n].player, wins=log.games_won[n].wins) for n in order}
        if log.match and self.continues_match(log):
            so_far = [log.match.result.placings[seat] for seat in order]
            totals, shares = zip(*((each.score, each.shares) for each in so_far), strict=True)
            place = MatchGame(log.match.game + 1, totals, shares)
            charter = _following(log, changes, list(seated.values()), place)
            following = begin(charter, changes.head_starts)
            for seat, old in enumerate(order):
                has_resigned = old in log.game.resigned or roster.chairs[old].resigning
                if has_resigned and following.allows(Resignation(seat)):
                    following = following.amend(Resignation(seat))
            return following
        willing = [chair for chair in roster.chairs if chair.player.key in staying]
        going = giving_way(log, willing, self.bots(log), len(waiting), changes.terms)
        gave_way = tuple(each.key for each in going if each.key)
        bots = [each for each in self.bots(log) if each not in going]
        players = _rematch_players(log, seated, set(staying) - set(gave_way), bots, waiting)
        del players[changes.terms.sizes[-1] :]
        if len(players) not in changes.terms.sizes:
            return None
        charter = replace(_following(log, changes, players), gave_way=gave_way)
        return begin(as_match(charter) if changes.terms.match else charter, changes.head_starts)


def _rematch_players(
    log: Log,
    seated: dict[int, Player],
    staying: Collection[str],
    bots: Sequence[Player],
    waiting: Sequence[Player],
) -> list[Player]:
    """A new bot takes the place of one that has gone. Other newcomers sit last."""
    players, new_bots = list[Player](), [each for each in bots if each not in log.players]
    for seat, player in seated.items():
        if player.key in staying or log.players[seat] in bots:
            players.append(player)
        elif player.bot and new_bots:
            players.append(new_bots.pop(0))
    earlier_wins = {each.identity: each.wins for each in log.games_won}
    for player in (*waiting, *new_bots):
        name = free_name(player.name, (each.name for each in players))
        wins = earlier_wins.get(player.identity, 0) if name == player.name else 0
        players.append(replace(player, name=name, wins=wins))
    return players


def _following(
    log: Log, changes: Changes, players: Sequence[Player], place: MatchGame | None = None
) -> Charter:
    old = log.charter
    return replace(
        old,
        creator=log.opener,
        previous=Previous(log.digest, log.mark.own_turns),
        game=old.game + 1,
        terms=replace(changes.terms, chosen_deal=False, match=place is not None),
        players=tuple(players),
        # By the digest, so that the hands of a game that was set aside are never dealt again.
        seed=keyed_hash(old.stock, log.digest)[:32],
        match=place,
    )
