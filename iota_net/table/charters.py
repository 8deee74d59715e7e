"""Who will play, and the charters that start a first game and a rematch."""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from iota_net.protocol.log import MAX_SEATS, MIN_SEATS, Charter, Log, Player, Terms
from iota_net.text import free_name


class TableOptions(Struct, frozen=True):
    terms: Terms = Terms()
    bots: tuple[str, ...] = ()
    seed: str | None = None
    """A chosen deal, which also keeps the seats in order of arrival."""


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
        for level in options.bots:
            self.add_bot(level)

    @property
    def is_full(self) -> bool:
        return len(self.players) >= (self.terms.seats or MAX_SEATS)

    def seat(self, people: Mapping[str, str]) -> None:
        """These names, by key, and no other people. Newcomers sit last."""
        seated = {player.key for player in self.players}
        self.players = [each for each in self.players if each.bot or each.key in people]
        self.players += [Player(name, key) for key, name in people.items() if key not in seated]

    def add_bot(self, level: str) -> None:
        if not self.is_full:
            name = free_name(level, (player.name for player in self.players))
            self.players.append(Player(name, bot=level))

    def charter(self) -> Charter:
        players = list(self.players)
        if not self.terms.chosen_deal:
            players.sort(key=lambda player: _hash(self._stock, player.name))
        creator = self.players[0].key
        return Charter(self.table, 1, self.terms, tuple(players), creator, self._seed, self._stock)


def rematch(log: Log, staying: Collection[str]) -> Charter | None:
    """The next game for the bots and these people, with the first seat moved on by one."""
    old = log.charter
    players = [
        replace(player, wins=player.wins + (seat in log.game.winners))
        for seat, player in enumerate(old.players)
    ]
    rotated = tuple(each for each in players[1:] + players[:1] if each.bot or each.key in staying)
    if len(rotated) < MIN_SEATS:
        return None
    return replace(
        old,
        game=old.game + 1,
        terms=replace(old.terms, chosen_deal=False),
        players=rotated,
        seed=_hash(old.stock, str(old.game + 1))[:32],
    )


def _hash(secret: str, text: str) -> str:
    return sha256(f"{secret}:{text}".encode()).hexdigest()
