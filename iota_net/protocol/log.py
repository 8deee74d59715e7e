"""The log of a game: its charter and its entries, chained by digests.

A `Log` is always valid, because it grows only through the engine and through `allows`. It never
shrinks: a turn that is taken back stays in it, and an amendment says that it no longer stands.
Digests are taken over text, so that no change to the code can alter them.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

from engine import Game, IllegalMove, Move, NotationError, Setup, Turn, View
from iota_net.errors import Junk
from iota_net.limits import MAX_SPARE_ENTRIES, MAX_TURNS
from iota_net.protocol.charter import Charter, Count, Digest, Player
from iota_net.protocol.entries import (
    Amendment,
    Entry,
    HeadStart,
    Resignation,
    Revision,
    SeatChange,
    TakeBack,
)
from iota_net.protocol.match import Match

STAND_IN_LEVEL = "medium"
"""Of the bot that plays for someone who is away, or has resigned."""


class Mark(Struct, frozen=True):
    """How far a log has got. Of two logs of one table, the one with the higher `rank` is right."""

    game: Count
    own_turns: Count
    turns: Count
    digest: Digest

    @property
    def rank(self) -> tuple[int, ...]:
        return self.game, self.own_turns, self.turns, -int(self.digest, 16)


class Played(NamedTuple):
    """A turn that stands."""

    before: Game
    entry: Entry
    player: Player


class Happening(NamedTuple):
    """An amendment, with what it replaced."""

    revision: Revision
    turns: int
    """How many stood just after it."""
    player: Player
    """Who had the seat just before."""
    taken_back: tuple[Turn, ...]


class Author(NamedTuple):
    """Of a turn that stands."""

    player: Player
    """Who had the seat."""
    own: bool
    """False for a bot, also one that stood in for them."""
    aided: bool


class Handover(NamedTuple):
    """A seat changed hands, after so many of the turns that stand."""

    turns: int
    seat: int
    old: Player
    new: Player


@dataclass(frozen=True)
class Log:
    charter: Charter
    entries: tuple[Entry | Amendment, ...]
    digests: tuple[str, ...]
    """Before any entry, and after each."""
    game: Game
    players: tuple[Player, ...]
    """Who has each seat now."""
    played: tuple[Played, ...] = ()
    happenings: tuple[Happening, ...] = ()

    @staticmethod
    def begin(charter: Charter) -> "Log":
        terms, players = charter.terms, charter.players
        setup = Setup(seed=charter.seed, players=len(players), rules=terms.rules, short=terms.short)
        game = Game.start(setup)
        lines = [f"{each.key or each.bot} {each.name}" for each in players]
        if match := charter.match:
            lines.append(" ".join(map(str, ("match", match.number, *match.carried))))
        digest = _digest(charter.table, str(charter.game), *lines, game.digest)
        return Log(charter, (), (digest,), game, players)

    def play(self, move: Move, *, own: bool, aided: bool = False) -> "Log":
        """Raises `IllegalMove`."""
        game = self.game.play(move)
        text = str(move)
        digest = _digest(self.digest, text, "own" if own else "bot", game.digest)
        entry = Entry(text, own, digest, aided)
        played = (*self.played, Played(self.game, entry, self.players[self.game.to_move]))
        entries, digests = (*self.entries, entry), (*self.digests, digest)
        return Log(self.charter, entries, digests, game, self.players, played, self.happenings)

    def allows(self, revision: Revision) -> bool:
        seat, game = revision.seat, self.game
        if game.is_over or seat >= len(self.players) or seat in game.resigned:
            return False
        match revision:
            case TakeBack(_, turns):
                is_last = revision == self.take_back_for(self.players[seat].key)
                return self.has_room(turns) and is_last and self.charter.terms.undo
            case SeatChange(_, player):
                others = (each.name for n, each in enumerate(self.players) if n != seat)
                is_new = player.key not in ("", *(each.key for each in self.players))
                return self.has_room(len(self.played)) and is_new and player.name not in others
            case Resignation():
                return not self.players[seat].bot
            case HeadStart(_, points):
                is_first = all(isinstance(each.revision, HeadStart) for each in self.happenings)
                return is_first and not (self.played or game.scores[seat]) and points > 0

    def amend(self, revision: Revision) -> "Log":
        """Raises `Junk` unless the log `allows` it."""
        if not self.allows(revision):
            raise Junk("an amendment out of place")
        game, players, played, seat = self.game, list(self.players), self.played, revision.seat
        match revision:
            case TakeBack(_, turns):
                game, played = replace(played[turns].before, resigned=game.resigned), played[:turns]
                text = f"take-back {seat} {turns}"
            case SeatChange(_, player):
                players[seat], text = player, f"seat-change {seat} {player.key} {player.name}"
            case Resignation():
                game, text = replace(game, resigned=game.resigned | {seat}), f"resignation {seat}"
            case HeadStart(_, points):
                scores = (*game.scores[:seat], points, *game.scores[seat + 1 :])
                game, text = replace(game, scores=scores), f"head-start {seat} {points}"
        digest = _digest(self.digest, text, game.digest)
        happening = Happening(
            revision, len(played), self.players[seat], self.game.turns[len(played) :]
        )
        entries, digests = (*self.entries, Amendment(revision, digest)), (*self.digests, digest)
        happenings = (*self.happenings, happening)
        return Log(self.charter, entries, digests, game, tuple(players), played, happenings)

    def replay(self, entries: Iterable[Entry | Amendment]) -> "Log":
        """The log with these entries from outside added, each checked. Raises `Junk`."""
        log = self
        for entry in entries:
            try:
                if isinstance(entry, Amendment):
                    log = log.amend(entry.revision)
                else:
                    log = log.play(Move.parse(entry.move), own=entry.own, aided=entry.aided)
            except (IllegalMove, NotationError) as error:
                raise Junk(f"illegal turn: {error}") from error
            if log.digest != entry.digest or len(log.entries) > MAX_TURNS:
                raise Junk("wrong digest")
        return log

    @property
    def digest(self) -> str:
        return self.digests[-1]

    @property
    def fork_id(self) -> str:
        """What this version of the game is called, if another version wins."""
        return f"{self.charter.id}-fork-{self.digest[:4]}"

    @cached_property
    def mark(self) -> Mark:
        own_turns = sum(isinstance(entry, Entry) and entry.own for entry in self.entries)
        return Mark(self.charter.game, own_turns, len(self.entries), self.digest)

    def extends(self, mark: Mark) -> bool:
        """Whether the marked log is this one, or its beginning."""
        return self.digests[mark.turns : mark.turns + 1] == (mark.digest,)

    @cached_property
    def match(self) -> Match | None:
        is_deserted = bool(self.game.resigned) and not self.keys
        return Match.of(self.charter, self.game, is_deserted=is_deserted)

    @cached_property
    def authors(self) -> tuple[Author, ...]:
        return tuple(Author(each.player, each.entry.own, each.entry.aided) for each in self.played)

    @cached_property
    def handovers(self) -> tuple[Handover, ...]:
        found = []
        for number, (revision, _, old, _) in enumerate(self.happenings):
            if isinstance(revision, SeatChange):
                turns = min(each.turns for each in self.happenings[number:])  # some may go back
                found.append(Handover(turns, revision.seat, old, revision.player))
        return tuple(found)

    @cached_property
    def wins(self) -> tuple[int, ...]:
        """At this table, by seat. This game counts for a winner who played most of its seat."""
        wins = [each.wins for each in self.players]
        for seat in self.game.winners:
            names = [each.player.name for each in self.played[seat :: len(wins)]]
            if names.count(self.players[seat].name) == max(map(names.count, names), default=0):
                wins[seat] += 1
        return tuple(wins)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The people who are still playing, by seat."""
        seated = enumerate(self.players)
        return tuple(each.key for n, each in seated if each.key and n not in self.game.resigned)

    @cached_property
    def mover(self) -> Player | None:
        if self.game.is_over:
            return None
        player = self.players[self.game.to_move]
        has_resigned = self.game.to_move in self.game.resigned
        return Player(player.name, bot=STAND_IN_LEVEL) if has_resigned else player

    @cached_property
    def former_seats(self) -> dict[str, int]:
        """By key, for those whose seat went to someone else."""
        lost = (each for each in self.happenings if isinstance(each.revision, SeatChange))
        seated = {"", *(each.key for each in self.players)}
        return {
            each.player.key: each.revision.seat for each in lost if each.player.key not in seated
        }

    @cached_property
    def resigned_keys(self) -> frozenset[str]:
        return frozenset(self.players[seat].key for seat in self.game.resigned)

    def is_seated(self, key: str) -> bool:
        """Even if they have resigned."""
        return any(each.key == key for each in self.players)

    def names_of(self, keys: Collection[str]) -> tuple[str, ...]:
        return tuple(each.name for each in self.players if each.key in keys)

    @cached_property
    def hosts(self) -> tuple[str, ...]:
        """Who may host, and is believed when they send turns. Of two hosts, the earlier stays."""
        creator, seated = self.charter.creator, [each.key for each in self.players if each.key]
        hosts = (*seated, *self.former_seats)
        return hosts if creator in hosts else (creator, *hosts)

    def seat_of(self, key: str) -> int | None:
        """Unless resigned. Of several seats at one keyboard, the one that moves next."""
        count, game = len(self.players), self.game
        order = ((game.to_move + step) % count for step in range(count))
        return next(
            (n for n in order if self.players[n].key == key and n not in game.resigned), None
        )

    def free_seats(self, asker: str, present: Collection[str]) -> list[int]:
        """A bot's, or that of someone who is away. Whoever had a seat may also ask for it back."""
        if self.game.is_over or not self.has_room(len(self.played)) or self.is_seated(asker):
            return []
        return [
            seat
            for seat, holder in enumerate(self.players)
            if seat not in self.game.resigned
            and (holder.bot or holder.key not in present or self.former_seats.get(asker) == seat)
        ]

    @cached_property
    def views(self) -> dict[int | None, View]:
        return {seat: self.game.view(seat) for seat in (None, *range(len(self.players)))}

    @property
    def head_starts(self) -> tuple[int, ...]:
        return (self.played[0].before if self.played else self.game).scores

    def take_back_for(self, key: str) -> TakeBack | None:
        """This person's last turn, if only bots have played since."""
        for number in reversed(range(len(self.played))):
            before, entry, player = self.played[number]
            if entry.own:
                is_theirs = player.key == key == self.players[before.to_move].key
                return TakeBack(before.to_move, number) if is_theirs else None
        return None

    def drew_cards(self, turn: int) -> bool:
        played = self.game.turns[turn]
        return bool(self.played[turn].before.pile and (played.laid or played.traded))

    def revisions_since(self, digest: str) -> Iterator[Revision]:
        return (each.revision for each in self._since(digest) if isinstance(each, Amendment))

    def has_moved_on(self, digest: str) -> bool:
        """A person has played a turn since, or taken one back. Bots do not count."""
        return digest not in self.digests or any(
            each.own if isinstance(each, Entry) else isinstance(each.revision, TakeBack)
            for each in self._since(digest)
        )

    def has_room(self, standing: int) -> bool:
        """For another amendment, after which so many turns stand."""
        return len(self.entries) - standing < MAX_SPARE_ENTRIES

    def _since(self, digest: str) -> tuple[Entry | Amendment, ...]:
        return self.entries[self.digests.index(digest) :] if digest in self.digests else ()


def _digest(*lines: str) -> str:
    return sha256("\n".join(lines).encode()).hexdigest()
