"""Who will play, and the logs that begin a first game and a rematch."""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from engine.bots.levels import nearest_named
from iota_net.protocol.charter import MAX_SEATS, MIN_SEATS, Charter, Player, Terms
from iota_net.protocol.entries import HeadStart
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Roster
from iota_net.text import free_name


class TableOptions(Struct, frozen=True):
    terms: Terms = Terms()
    bots: tuple[str, ...] = ()
    seed: str | None = None
    """A chosen deal, which also keeps the seats in order of arrival."""
    head_starts: dict[str, int] = {}
    """By name. They wait for whoever sits down under it."""
    auto_level: str = ""
    """Stands for each "auto" among `bots`."""


class Lobby:
    def __init__(
        self,
        options: TableOptions,
        people: Sequence[Player],
        token: Callable[[int], str] = token_hex,
    ) -> None:
        self.terms = replace(options.terms, chosen_deal=options.seed is not None)
        self.table, random_seed, self._stock = token(16), token(16), token(16)
        self._seed = random_seed if options.seed is None else options.seed
        self.players = list(people)
        self.head_starts = {name.casefold(): n for name, n in options.head_starts.items()}
        self._promised_to = tuple(options.head_starts)
        for level in options.bots:
            is_auto = level == "auto"
            self.add_bot(options.auto_level if is_auto else level, auto=is_auto)

    @property
    def is_full(self) -> bool:
        return len(self.players) >= self.terms.capacity

    def seat(self, people: Mapping[str, Player]) -> None:
        """These, by key, and no other people. Newcomers sit last."""
        seated = {player.key for player in self.players}
        kept = [each for each in self.players if each.bot or each.key in people]
        for old in kept:
            if old.key and (points := self.head_starts.pop(old.name.casefold(), 0)):
                self.head_starts[people[old.key].name.casefold()] = points
        self.players = [people.get(each.key, each) for each in kept]
        self.players += [player for key, player in people.items() if key not in seated]

    def add_bot(self, level: str, *, auto: bool) -> None:
        if not self.is_full:
            self.players.append(bot_player(level, self.players, auto=auto))

    def remove_bot(self, name: str) -> None:
        for bot in [each for each in self.players if each.bot and each.name == name]:
            self.players.remove(bot)
            self.head_starts.pop(name.casefold(), None)

    @property
    def awaited(self) -> list[str]:
        """Those who were promised a head start when the table opened, and have not sat down."""
        here = {each.name.casefold() for each in self.players}
        unclaimed = {name for name, points in self.head_starts.items() if points} - here
        return [name for name in self._promised_to if name.casefold() in unclaimed]

    def head_start(self, player: Player) -> int:
        """0 while a program at the table would not understand it."""
        is_understood = all(each.is_current for each in self.players)
        return self.head_starts.get(player.name.casefold(), 0) if is_understood else 0

    def deal(self) -> Log:
        players = list(self.players)
        if not self.terms.chosen_deal:
            players.sort(key=lambda player: _hash(self._stock, player.name))
        creator = self.players[0].key
        charter = Charter(
            self.table, 1, self.terms, tuple(players), creator, self._seed, self._stock
        )
        return _begin(charter, [self.head_start(player) for player in players])


class NextGame:
    """The bots that the host has chosen for a rematch."""

    def __init__(self, log: Log, inherited: Roster | None) -> None:
        self._bots = (
            inherited.next_bots if inherited and inherited.game == log.charter.game else None
        )

    def bots(self, log: Log) -> tuple[Player, ...]:
        return tuple(each for each in log.players if each.bot) if self._bots is None else self._bots

    def add_bot(self, log: Log, level: str, *, auto: bool) -> None:
        if len(bots := self.bots(log)) < MAX_SEATS - 1:
            self._bots = (*bots, bot_player(level, [*log.players, *bots], auto=auto))

    def remove_bot(self, log: Log, name: str) -> bool:
        before = self.bots(log)
        self._bots = tuple(each for each in before if each.name != name)
        return self._bots != before

    def deal(
        self, log: Log, roster: Roster, staying: Collection[str], waiting: Sequence[Player]
    ) -> Log | None:
        """The first seat moves on by one, and a new bot takes the place of one that has gone.

        Other free seats go to those who wait, and then to further bots.
        """
        old, bots = log.charter, self.bots(log)
        new_bots = [each for each in bots if each not in log.players]
        seats: list[tuple[Player, int]] = []
        for n in (*range(1, len(roster.chairs)), 0):
            player = roster.chairs[n].player
            if player.key in staying or log.players[n] in bots:
                wins = player.wins + (n in log.game.winners)
                seats.append((replace(player, wins=wins), log.head_starts[n]))
            elif player.bot and new_bots:
                seats.append((new_bots.pop(0), 0))
        for player in (*waiting, *new_bots):
            seats.append(
                (replace(player, name=free_name(player.name, (p.name for p, _ in seats))), 0)
            )
        if len(seats := seats[:MAX_SEATS]) < MIN_SEATS:
            return None
        charter = replace(
            old,
            game=old.game + 1,
            terms=replace(old.terms, chosen_deal=False),
            players=tuple(player for player, _ in seats),
            seed=_hash(old.stock, str(old.game + 1))[:32],
        )
        return _begin(charter, [points for _, points in seats])


def _begin(charter: Charter, head_starts: Sequence[int]) -> Log:
    log = Log.begin(charter)
    for seat, points in enumerate(head_starts):
        log = log.amend(HeadStart(seat, points)) if points else log
    return log


def bot_player(level: str, others: Sequence[Player] = (), *, auto: bool = False) -> Player:
    named, taken = nearest_named(level), [player.name for player in others]
    if named == level:
        return Player(free_name(level, taken), bot=level, auto=auto)
    return Player(free_name(f"level {level}", taken), bot=named, level=int(level), auto=auto)


def _hash(secret: str, text: str) -> str:
    return sha256(f"{secret}:{text}".encode()).hexdigest()
