"""Each person's turns in a finished game, beside the best that were possible."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

from cli.people.misses import MissKind, miss_of
from engine import Turn
from engine.search import best_turns
from iota_net.errors import TableError
from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.guides import Guide
from iota_net.protocol.log import Log, Played
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame
from iota_net.storage.small_files import Cache
from iota_net.text import name_key

_SAVE_EVERY = 100
"""Games, so that a long first run that is interrupted need not start over."""


class JudgedTurn(Struct, array_like=True, frozen=True, gc=False):
    """A turn that a person chose unaided."""

    number: int
    points: int
    best: int
    guide: Guide | None
    miss: MissKind | None

    @property
    def shows_skill(self) -> bool:
        """With the points on the cells, a good turn can be had without seeing why it is good."""
        return self.guide is not Guide.POINTS


JudgedTurns = list[JudgedTurn]
"""One person's, in a game or in several."""


def share_of(judged: JudgedTurns) -> float | None:
    """Of the points that were possible."""
    possible = sum(each.best for each in judged)
    return sum(each.points for each in judged) / possible if possible else None


def unaided_turns(log: Log) -> Iterator[int]:
    """Those that a person chose unaided, in a position that no take-back had shown them."""
    seen = {each.turns + n for each in log.amendments for n in range(len(each.taken_back))}
    for number, played in enumerate(log.played):
        if played.entry.own and not played.entry.aided and number not in seen:
            yield number


def missed_by_kind(judged: Iterable[JudgedTurn]) -> Counter[MissKind]:
    """In points."""
    missed = Counter[MissKind]()
    for turn in judged:
        if turn.miss:
            missed[turn.miss] += turn.best - turn.points
    return missed


def is_big_miss(points: int, best: int) -> bool:
    return best - points >= max(5, best // 4)


def _unaided(log: Log) -> Iterator[tuple[int, Played, Turn]]:
    """The turns of an ordinary game, or the answers of a duplicate one."""
    yield from ((n, log.played[n], log.game.turns[n]) for n in unaided_turns(log))
    if isinstance(log, DuplicateLog):
        for seat in range(len(log.players)):
            answers = enumerate(log.answers_of(seat))
            yield from (
                (n, p, turn) for n, (p, turn) in answers if p.entry.own and not p.entry.aided
            )


def judged_turns_in(log: Log) -> dict[str, JudgedTurns]:
    by_name: dict[str, JudgedTurns] = {}
    best_in = cache(best_turns)
    for number, (before, entry, player), turn in _unaided(log):
        position = before.view(before.to_move).position
        best = next(iter(best_in(position)), position.draft())
        miss = miss_of(best, position.judge(turn.move))
        judged = JudgedTurn(number, turn.points, best.score.points, entry.guide, miss and miss.kind)
        by_name.setdefault(name_key(player.name), []).append(judged)
    return by_name


class Analyses(Cache[dict[str, dict[str, JudgedTurns]]]):
    """Remembers the judged turns, by each game's last digest and then by `name_key`."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "cache/skill", dict[str, dict[str, JudgedTurns]])

    def of(self, save: SavedGame, name: str) -> JudgedTurns:
        digest = save.summary.mark.digest
        if digest not in self.value:
            try:
                self.value[digest] = judged_turns_in(save.load().log)
            except TableError:  # it has been deleted since it was listed
                return []
            if len(self.value) % _SAVE_EVERY == 0:
                self.save()
        return self.value[digest].get(name_key(name), [])
