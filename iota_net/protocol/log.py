"""The log of a game: its charter and its entries, chained by digests.

A `Log` is always valid, because it grows only through the engine and through `allows`. It never
shrinks: a turn that is taken back stays in it, and an amendment says that it no longer stands.
Digests are taken over text, so that no change to the code can alter them.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Self

from msgspec import Struct, structs

from engine import Game, Move, Setup, Turn, View
from iota_net.errors import Junk
from iota_net.limits import MAX_SPARE_ENTRIES, MAX_TURNS
from iota_net.protocol.charter import Charter, Count, Digest, Number, Player, Share
from iota_net.protocol.colours import colours_of
from iota_net.protocol.entries import (
    Amendment,
    AnyEntry,
    Entry,
    HeadStart,
    Resignation,
    Revision,
    SeatChange,
    TakeBack,
)
from iota_net.protocol.guides import Guide
from iota_net.protocol.result import Match, Result
from iota_net.text import is_same_name

STAND_IN_LEVEL = "medium"
"""Of the bot that plays for someone who is away, or has resigned."""


class Mark(Struct, frozen=True):
    """How far a log has got. Of two logs of one table, the one with the higher `rank` is right."""

    game: Count
    own_turns: Number
    """That people have played, in this game and in those before it. Taken back or not."""
    turns: Count
    digest: Digest

    @property
    def rank(self) -> tuple[int, ...]:
        return self.own_turns, self.game, self.turns, -int(self.digest, 16)


class Played(NamedTuple):
    """A turn that stands."""

    before: Game
    entry: Entry
    player: Player


class PastAmendment(NamedTuple):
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
    """Of an ordinary game. `duplicate_log.py` has the other kind, and begins either."""

    charter: Charter
    entries: tuple[AnyEntry, ...]
    digests: tuple[str, ...]
    """Before any entry, and after each."""
    game: Game
    players: tuple[Player, ...]
    """Who has each seat now."""
    played: tuple[Played, ...] = ()
    amendments: tuple[PastAmendment, ...] = ()

    @staticmethod
    def begin(charter: Charter) -> "Log":
        terms, players = charter.terms, charter.players
        setup = Setup(seed=charter.seed, players=len(players), rules=terms.rules, short=terms.short)
        game = Game.start(setup)
        return Log(charter, (), (first_digest(charter, game),), game, players)

    def play(
        self, move: Move, *, own: bool, aided: bool = False, guide: Guide | None = None
    ) -> "Log":
        """Raises `IllegalMove`."""
        game = self.game.play(move)
        text = str(move)
        digest = digest_of(self.digest, text, "own" if own else "bot", game.digest)
        entry = Entry(text, own, digest, aided, guide)
        played = (*self.played, Played(self.game, entry, self.players[self.game.to_move]))
        entries, digests = (*self.entries, entry), (*self.digests, digest)
        return Log(self.charter, entries, digests, game, self.players, played, self.amendments)

    def allows(self, revision: Revision) -> bool:
        seat, game = revision.seat, self.game
        if seat >= len(self.players) or seat in game.resigned:
            return False
        if game.is_over and not (isinstance(revision, SeatChange) and self._has_a_future(seat)):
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
                is_first = all(isinstance(each.revision, HeadStart) for each in self.amendments)
                return is_first and not (game.turns or game.scores[seat]) and points > 0
        return False

    def amend(self, revision: Revision) -> Self:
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
        revised = replace(self, game=game, players=tuple(players), played=played)
        return self._amended(revised, revision, text)

    def _amended(self, revised: Self, revision: Revision, text: str) -> Self:
        """`revised` is this log with what the revision changes, and `text` its line in a digest."""
        digest, turns = digest_of(self.digest, text, revised.game.digest), len(revised.game.turns)
        had_seat = self.players if revision.seat < len(self.players) else revised.players
        past = PastAmendment(revision, turns, had_seat[revision.seat], self.game.turns[turns:])
        return replace(
            revised,
            entries=(*self.entries, Amendment(revision, digest)),
            digests=(*self.digests, digest),
            amendments=(*self.amendments, past),
        )

    def replay(self, entries: Iterable[AnyEntry]) -> "Log":
        """The log with these entries from outside added, each checked. Raises `Junk`."""
        log = self
        for entry in entries:
            try:
                log = log.amend(entry.revision) if isinstance(entry, Amendment) else log._add(entry)
            except ValueError as error:
                raise Junk(f"illegal entry: {error}") from error
            if log.digest != entry.digest or len(log.entries) > MAX_TURNS:
                raise Junk("wrong digest")
        return log

    def _add(self, entry: AnyEntry) -> "Log":
        if not isinstance(entry, Entry):
            raise Junk("not a turn")
        move = Move.parse(entry.move)
        return self.play(move, own=entry.own, aided=entry.aided, guide=entry.guide)

    @property
    def digest(self) -> str:
        return self.digests[-1]

    @property
    def fork_id(self) -> str:
        """What this version of the game is called, if another version wins."""
        return f"{self.charter.id}-fork-{self.digest[:4]}"

    @cached_property
    def mark(self) -> Mark:
        own_turns = self.charter.earlier_own_turns + sum(map(self._own_turns_in, self.entries))
        return Mark(self.charter.game, own_turns, len(self.entries), self.digest)

    def _own_turns_in(self, entry: AnyEntry) -> int:
        return isinstance(entry, Entry) and entry.own

    def extends(self, mark: Mark) -> bool:
        """Whether the marked log is this one, or its beginning."""
        return self.digests[mark.turns : mark.turns + 1] == (mark.digest,)

    @cached_property
    def result(self) -> Result:
        """So far, until the game is over."""
        game = self.game
        shares = [[Share(player, 0)] for player in self.charter.players]
        for each in self.handovers:
            if not (game.is_over and each.turns == len(self.played)):  # or it is for the next game
                shares[each.seat].append(Share(each.new, 0))
        for before, entry, player in self.played:
            if entry.own or player.bot:
                shares[before.to_move].append(Share(player, 1))
        return Result.of(game.scores, game.resigned, shares, is_final=game.is_over)

    @cached_property
    def match(self) -> Match | None:
        if self.charter.match is None:
            return None
        is_deserted = bool(self.game.resigned) and not self.keys
        return Match.of(self.charter, self.result, is_deserted=is_deserted)

    @cached_property
    def colours(self) -> tuple[int, ...]:
        return colours_of(self.players)

    @cached_property
    def authors(self) -> tuple[Author, ...]:
        return tuple(Author(each.player, each.entry.own, each.entry.aided) for each in self.played)

    @cached_property
    def handovers(self) -> tuple[Handover, ...]:
        found = []
        for number, (revision, _, old, _) in enumerate(self.amendments):
            if isinstance(revision, SeatChange):
                turns = min(each.turns for each in self.amendments[number:])  # some may go back
                found.append(Handover(turns, revision.seat, old, revision.player))
        return tuple(found)

    @cached_property
    def games_won(self) -> tuple[Player, ...]:
        """With this game in their `wins`: the players by seat, then those who lost their seats."""
        won = self.result.winners if self.game.is_over else ()
        winners = [self.result.players[seat].identity for seat in won]
        everyone = [*self.players, *(each.old for each in self.handovers)]
        found: dict[object, Player] = {}
        for place, player in enumerate(everyone):
            earlier = max(each.wins for each in everyone if each.identity == player.identity)
            counted = structs.replace(player, wins=earlier + (player.identity in winners))
            if place < len(self.players):
                found[place] = counted
            elif all(each.identity != player.identity for each in found.values()):
                found[player.identity] = counted
        return tuple(found.values())

    @cached_property
    def opener(self) -> str:
        """The key of whoever opened the table, which changes if they move to another computer."""
        key = self.charter.creator
        for _turns, _seat, old, new in self.handovers:
            if old.key == key and is_same_name(old.name, new.name):
                key = new.key
        return key

    @cached_property
    def never_left_out(self) -> frozenset[str]:
        """The opener, those through whom a player plays, and those who gave way. They may watch."""
        owners = (self.opener, *(each.through for each in self.players))
        return frozenset({*owners, *self.charter.gave_way} - {""})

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
        lost = (each for each in self.amendments if isinstance(each.revision, SeatChange))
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
        if not self.has_room(len(self.played)) or self.is_seated(asker):
            return []
        return [
            seat
            for seat, holder in enumerate(self.players)
            if seat not in self.game.resigned
            and (not self.game.is_over or self._has_a_future(seat))
            and (holder.bot or holder.key not in present or self.former_seats.get(asker) == seat)
        ]

    def view(self, seat: int | None) -> View:
        """Made only when it is wanted, and then only once."""
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    @cached_property
    def _views(self) -> dict[int | None, View]:
        return {}

    @cached_property
    def head_starts(self) -> tuple[int, ...]:
        revisions = (each.revision for each in self.amendments)
        given = {each.seat: each.points for each in revisions if isinstance(each, HeadStart)}
        return tuple(given.get(seat, 0) for seat in range(len(self.players)))

    def before_turn(self, number: int) -> Game:
        """Of those that stand, from 0."""
        return self.played[number].before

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
            isinstance(each.revision, TakeBack)
            if isinstance(each, Amendment)
            else self._own_turns_in(each)
            for each in self._since(digest)
        )

    def has_room(self, standing: int) -> bool:
        """For another amendment, after which so many turns stand."""
        return len(self.entries) - standing < MAX_SPARE_ENTRIES

    def _has_a_future(self, seat: int) -> bool:
        """After the end, whether it is worth taking: it is a person's, or the match goes on."""
        return not self.players[seat].bot or bool(self.match and not self.match.is_over)

    def _since(self, digest: str) -> tuple[AnyEntry, ...]:
        return self.entries[self.digests.index(digest) :] if digest in self.digests else ()


def first_digest(charter: Charter, game: Game) -> str:
    lines = [f"{each.key or each.bot} {each.name}" for each in charter.players]
    if match := charter.match:
        lines.append(" ".join(map(str, ("match", match.number, *match.carried))))
    if previous := charter.previous:
        lines.append(f"previous {previous.digest} {previous.own_turns}")
    return digest_of(charter.table, str(charter.game), *lines, game.digest)


def digest_of(*lines: str) -> str:
    return sha256("\n".join(lines).encode()).hexdigest()
