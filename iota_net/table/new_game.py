"""Who will play, and the log that begins a game."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from engine.bots.levels import nearest_named
from iota_net.limits import MAX_HEAD_STARTS
from iota_net.protocol.charter import (
    LOCAL_KEY,
    Charter,
    MatchGame,
    Player,
    Terms,
)
from iota_net.protocol.duplicate_log import begin_log
from iota_net.protocol.entries import HeadStart
from iota_net.protocol.guides import GuideLimit
from iota_net.protocol.log import Log
from iota_net.text import free_name, is_same_name, name_key


class TableOptions(Struct, frozen=True):
    terms: Terms = Terms()
    bots: tuple[str, ...] = ()
    seed: str | None = None
    """A chosen deal, which also keeps the seats in order of arrival."""
    head_starts: dict[str, int] = {}
    """By name. They wait for whoever sits down under it."""
    auto_level: str = ""
    """Stands for each "auto" among `bots`."""
    guide_limit: GuideLimit = GuideLimit()


class Lobby:
    def __init__(
        self,
        options: TableOptions,
        people: Sequence[Player],
        creator: str = LOCAL_KEY,
        token: Callable[[int], str] = token_hex,
    ) -> None:
        self._creator, self.guide_limit = creator, options.guide_limit
        self.terms = replace(options.terms, chosen_deal=options.seed is not None)
        self.table, random_seed, self._stock = token(16), token(16), token(16)
        self._seed = random_seed if options.seed is None else options.seed
        self.players = list(people)
        self._head_starts: dict[str, int] = {}
        for name, points in options.head_starts.items():
            self.give_head_start(name, points)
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
            if old.key and people[old.key].name != old.name and (points := self.head_start(old)):
                self.give_head_start(old.name, 0)
                self.give_head_start(people[old.key].name, points)
        self.players = [people.get(each.key, each) for each in kept]
        self.players += [player for key, player in people.items() if key not in seated]

    def add_bot(self, level: str, *, auto: bool) -> None:
        if not self.is_full:
            self.players.append(bot_player(level, self.players, auto=auto))

    def remove_bot(self, name: str) -> None:
        for bot in [each for each in self.players if each.bot and each.name == name]:
            self.players.remove(bot)
            self.give_head_start(name, 0)

    def give_head_start(self, name: str, points: int) -> None:
        """It waits for whoever sits down under that name. Past the limit, the oldest is dropped."""
        kept = [each for each in self._head_starts.items() if not is_same_name(each[0], name)]
        self._head_starts = dict([*kept, (name, points)][-MAX_HEAD_STARTS:] if points else kept)

    def head_start(self, player: Player) -> int:
        given = self._head_starts.items()
        return next((points for name, points in given if is_same_name(name, player.name)), 0)

    @property
    def unclaimed_head_starts(self) -> dict[str, int]:
        here = {name_key(each.name) for each in self.players}
        return {name: n for name, n in self._head_starts.items() if name_key(name) not in here}

    @property
    def awaited(self) -> list[str]:
        """Those who were promised a head start when the table opened, and have not sat down."""
        return [name for name in self._promised_to if name in self.unclaimed_head_starts]

    def deal(self) -> Log:
        players = list(self.players)
        if not self.terms.chosen_deal:
            players.sort(key=lambda player: keyed_hash(self._stock, player.name))
        charter = Charter(
            table=self.table,
            game=1,
            terms=replace(self.terms, match=False),
            players=tuple(players),
            creator=self._creator,
            seed=self._seed,
            stock=self._stock,
        )
        head_starts = {each.name: self.head_start(each) for each in players}
        return begin(as_match(charter) if self.terms.match else charter, head_starts)


def as_match(charter: Charter) -> Charter:
    """Its first game."""
    first = MatchGame(1, (0,) * len(charter.players))
    return replace(charter, terms=replace(charter.terms, match=True), match=first)


def begin(charter: Charter, head_starts: Mapping[str, int]) -> Log:
    """A head start belongs to a name, and not to a seat."""
    log = begin_log(charter)
    for seat, player in enumerate(charter.players):
        if points := head_starts.get(player.name):
            log = log.amend(HeadStart(seat, points))
    return log


def bot_player(level: str, others: Sequence[Player] = (), *, auto: bool = False) -> Player:
    named, taken = nearest_named(level), [player.name for player in others]
    if named == level:
        return Player(free_name(level, taken), bot=level, auto=auto)
    return Player(free_name(f"level {level}", taken), bot=named, level=int(level), auto=auto)


def keyed_hash(secret: str, text: str) -> str:
    return sha256(f"{secret}:{text}".encode()).hexdigest()
