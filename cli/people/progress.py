"""What a person has made of the puzzles: the streak, each day's result, and the run of days."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from iota_net.storage.home import Home
from iota_net.storage.small_files import SmallFile

_IDS_KEPT = 1000
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]


class Streak(Struct, forbid_unknown_fields=True):
    streak: Count = 0
    """Puzzles solved in a row, with none given up."""
    best_streak: Count = 0
    solved: list[str] = []
    shown: list[str] = []
    """Those whose answer has been seen, so that solving them adds nothing to the streak."""


class DayResult(Struct, forbid_unknown_fields=True):
    tries: Count = 0
    """Turns that were played, the right one too. 0 if they were not counted."""
    hints: Count = 0
    solved: bool = False
    shown: bool = False
    on_time: bool = False
    """It was solved before its day was over, and so belongs to the run."""

    @property
    def is_done(self) -> bool:
        return self.solved or self.shown

    @property
    def is_clean(self) -> bool:
        return self.solved and (self.tries, self.hints) == (1, 0)


class Progress:
    """Each change is made to the files as they are then, since another window may be solving."""

    def __init__(self, home: Home) -> None:
        self._streak = SmallFile(home, "puzzles.json", Streak)
        self._days = SmallFile(home, "puzzle-days.json", dict[date, dict[str, DayResult]])
        self.files = (self._streak, self._days)

    @property
    def streak(self) -> Streak:
        return self._streak.value

    def solve(self, puzzle: str, *, in_streak: bool) -> None:
        with self._streak.changing() as now:
            if puzzle not in now.solved:
                now.solved = [*now.solved[-_IDS_KEPT:], puzzle]
                if in_streak and puzzle not in now.shown:
                    now.streak += 1
                    now.best_streak = max(now.best_streak, now.streak)

    def give_up(self, puzzle: str, *, is_shown: bool) -> None:
        """That ends the streak, unless the puzzle has been solved or given away before."""
        with self._streak.changing() as now:
            if puzzle not in (*now.solved, *now.shown):
                now.streak = 0
                if is_shown:
                    now.shown = [*now.shown[-_IDS_KEPT:], puzzle]

    def note(self, day: date, rules: str, event: DayResult) -> None:
        """Adds a try, a hint or the ending. A day that is done stays as it is."""
        with self._days.changing() as days:
            if not (before := self.result(day, rules)).is_done:
                tries, hints = before.tries + event.tries, max(before.hints, event.hints)
                days.setdefault(day, {})[rules] = replace(event, tries=tries, hints=hints)

    def add(self, other: "Progress") -> None:
        """That of the same person under another name. Raises `OSError` if any file is unusable."""
        theirs = other.streak
        with self._streak.changing() as now:
            now.solved = [*dict.fromkeys([*theirs.solved, *now.solved])]
            now.shown = [*dict.fromkeys([*theirs.shown, *now.shown])]
            now.streak = max(now.streak, theirs.streak)
            now.best_streak = max(now.best_streak, theirs.best_streak)
        with self._days.changing() as days:
            for day, results in other._days.value.items():
                for rules, result in results.items():
                    own = days.setdefault(day, {})
                    own[rules] = max(own.get(rules, result), result, key=_merit)
        for file in (*self.files, *other.files):
            if file.fault:
                raise OSError(0, f"{file.path.name}: {file.fault}")

    def result(self, day: date, rules: str) -> DayResult:
        """Days from before `puzzle-days.json` existed are noted only in the streak's file."""
        result, puzzle = self._days.value.get(day, {}).get(rules, DayResult()), f"{day} {rules}"
        if not result.is_done and puzzle in self.streak.shown:
            return replace(result, shown=True)
        if not result.is_done and puzzle in self.streak.solved:
            return DayResult(solved=True)
        return result

    def days(self) -> dict[date, DayResult]:
        """Of a day that was played under both rule sets, the better result."""
        played = {(day, rules) for day, results in self._days.value.items() for rules in results}
        for puzzle in (*self.streak.solved, *self.streak.shown):
            day, _space, rules = puzzle.partition(" ")
            with suppress(ValueError):  # it is not a day's
                played.add((date.fromisoformat(day), rules))
        results = ((day, self.result(day, rules)) for day, rules in played)
        return dict(sorted(results, key=lambda each: _merit(each[1])))

    def solved_days(self, since: date | None) -> list[DayResult]:
        days = self.days()
        return [days[day] for day in days if days[day].solved and day >= (since or date.min)]

    def runs(self, today: date) -> tuple[int, int]:
        """The run of days now, which waits for today's puzzle, and the longest."""
        days = self.days()
        lengths = _run_lengths(day for day in days if days[day].on_time and day <= today)
        is_broken = today in days and days[today].shown
        now = lengths.get(today.toordinal()) or lengths.get(today.toordinal() - 1, 0)
        return 0 if is_broken else now, max(lengths.values(), default=0)


def _merit(result: DayResult) -> tuple[bool, ...]:
    return result.on_time, result.is_clean, result.solved, not result.shown


def _run_lengths(days: Iterable[date]) -> dict[int, int]:
    """For each day's ordinal, how many in a row end with it."""
    lengths: dict[int, int] = {}
    for ordinal in sorted(day.toordinal() for day in days):
        lengths[ordinal] = lengths.get(ordinal - 1, 0) + 1
    return lengths
