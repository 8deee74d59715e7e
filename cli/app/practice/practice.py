"""A run of puzzles: its hints, its verdicts and what is recorded, for every front end alike."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from cli.failure import Failure
from cli.i18n import N_, _
from cli.people import puzzles
from cli.people.misses import MissKind
from cli.people.progress import DayResult, Progress
from cli.people.puzzles import Puzzle, SavedMiss, Theme
from cli.words import puzzles as words
from cli.words.cards import card_name
from cli.words.terms import RULES_NAMES
from cli.words.turns import points, score_sum
from engine import Cell, Move
from iota_net.storage.home import Home
from iota_net.storage.saves import Skip

_THEMES = {
    Theme.SWAP: N_("It wins a joker from the table."),
    Theme.CHAIN: N_("It makes a chain."),
    Theme.CROSSING: N_("It puts a card in a row and a column at once."),
    Theme.ORDER: N_("The order of the cards matters."),
    None: N_("Look at every card again."),
}


class Practice:
    """`own` are puzzles from the player's games. Without them, it goes on with random ones."""

    def __init__(self, home: Home, first: Puzzle, own: Iterator[Puzzle] | None = None) -> None:
        self.progress, self._own, self.grade = Progress(home), own, first.grade
        self._faults_told: set[str] = set()
        self._begin(first)

    @property
    def heading(self) -> str:
        puzzle = self.puzzle
        if puzzle.day:
            return _("The puzzle of {date}").format(date=words.day_name(puzzle.day))
        if puzzle.among:
            return _("My misses: {0} of {1}").format(*puzzle.among)
        if puzzle.is_from_a_game:
            return _("From a game")
        return _("A puzzle of grade {n}").format(n=puzzle.grade)

    @property
    def task(self) -> str:
        sentences = [_("Find the turn with the most points.")]
        if (scored := self.puzzle.scored) is not None:
            sentences.append(_("In the game it made {points}.").format(points=points(scored)))
            if self.puzzle.id in self.progress.streak.solved:
                sentences.append(_("You have solved it since."))
        if self._is_early:
            sentences.append(_("Its day has not come, so it adds nothing to the days in a row."))
        return " ".join(sentences)

    @property
    def streak(self) -> tuple[str, ...]:
        """Nothing for a player's own misses, which neither add to it nor end it."""
        return () if self.puzzle.is_from_a_game else words.tell_streak(self.progress)

    @property
    def hints(self) -> list[str]:
        return self._all_hints()[: self._hints_taken]

    @property
    def hinted_cell(self) -> Cell | None:
        """The one that the last hint names."""
        return None if self.has_more_hints or self.is_done else self.puzzle.best.steps[0].cell

    @property
    def has_more_hints(self) -> bool:
        """Short of the answer."""
        return self._hints_taken < len(self._all_hints())

    @property
    def result(self) -> DayResult | None:
        """Of a day's puzzle that is done, now or earlier."""
        result = self._so_far()
        return result if result.is_done else None

    @property
    def lines_to_share(self) -> list[str]:
        """Of a day that is solved. They give nothing away."""
        day, result, today = self.puzzle.day, self._so_far(), date.today()
        if day is None or not result.solved:
            return []
        rules = _(RULES_NAMES[self.puzzle.position.rules])
        lines = [f"{_('Iota')} {words.day_name(day)}. {rules}.", words.tell_result(result)]
        if result.on_time and day == today:
            lines.append(words.tell_runs(self.progress)[0])
        return lines

    def new_faults(self) -> list[str]:
        """Why progress is not being recorded. Each is given once."""
        new = [each for each in words.tell_faults(self.progress) if each not in self._faults_told]
        self._faults_told.update(new)
        return new

    def hint(self) -> None:
        """Adds one to `hints`, while it `has_more_hints`."""
        self._hints_taken += 1
        self._note(DayResult(hints=self._hints_taken))

    def give_away(self) -> Move:
        """The answer. Seeing it first is giving up."""
        if not self.is_done:
            self.is_shown = True
            self._note(DayResult(shown=True))
            self._give_up(is_shown=True)
        return self.puzzle.best.move

    def try_move(self, move: Move) -> str:
        """The verdict. Any turn with the top score solves it. Raises `IllegalMove`."""
        puzzle, score = self.puzzle, self.puzzle.position.judge(move).score
        if score.points < puzzle.best.score.points:
            self._note(DayResult(tries=1))
            sentence = _("That makes {points}, and there is more to be had. Try again.")
            return sentence.format(points=points(score.points))
        self.is_done = True
        is_on_time = puzzle.day is not None and self._begun == puzzle.day
        self._note(DayResult(tries=1, solved=True, on_time=is_on_time))
        if self.is_shown or self._so_far().shown:
            return f"{_('That is the answer that you were shown.')} {score_sum(score)}."
        self.progress.solve(self._id, in_streak=not puzzle.is_from_a_game)
        return f"{_('Solved!')} {score_sum(score)}."

    def go_on(self, grade: int | None = None) -> bool:
        """Whether there is another. Choosing a grade is not giving up, but skipping is."""
        if grade is None and not self.is_done:
            self._give_up(is_shown=False)
        if self._own is None or grade:
            self._own, self.grade = None, grade or self.grade
            self._begin(puzzles.at_random(self.puzzle.position.rules, self.grade))
        elif following := next(self._own, None):
            self._begin(following)
        else:
            return False
        return True

    def go_to(self, day: date) -> None:
        self._own, self.grade = None, self.grade or puzzles.DAILY_GRADE
        self._begin(puzzles.of_the_day(day, self.puzzle.position.rules))

    def _begin(self, puzzle: Puzzle) -> None:
        self.puzzle, self._begun = puzzle, date.today()
        so_far = self._so_far()
        self.is_done, self.is_shown = so_far.is_done, so_far.shown
        self._hints_taken = 0 if so_far.is_done else so_far.hints

    @property
    def _is_early(self) -> bool:
        """To record its day would build a run in advance, or else spoil that day for it."""
        return self.puzzle.day is not None and self.puzzle.day > self._begun

    @property
    def _id(self) -> str:
        """For the streak, whose record of a day's id would count as that day's result."""
        return f"early {self.puzzle.id}" if self._is_early else self.puzzle.id

    def _all_hints(self) -> list[str]:
        best, (card, cell) = self.puzzle.best, self.puzzle.best.steps[0]
        top = _("The best turn scores {points}.").format(points=points(best.score.points))
        return [
            f"{top} {_(_THEMES[self.puzzle.theme])}",
            _("Begin with this card: {card}.").format(card=card_name(card.held)),
            _("It goes at {cell}.").format(cell=cell),
        ]

    def _so_far(self) -> DayResult:
        day = self.puzzle.day
        return self.progress.result(day, self.puzzle.position.rules) if day else DayResult()

    def _note(self, event: DayResult) -> None:
        if self.puzzle.day and not self._is_early:
            self.progress.note(self.puzzle.day, self.puzzle.position.rules, event)

    def _give_up(self, *, is_shown: bool) -> None:
        if not self.puzzle.is_from_a_game:
            self.progress.give_up(self._id, is_shown=is_shown)


def daily_practice(home: Home, rules: str, day: date | None = None) -> Practice:
    return Practice(home, puzzles.of_the_day(day or date.today(), rules))


def own_practice(home: Home, skip: Skip, kind: MissKind | None = None) -> Practice:
    return practice_of(home, puzzles.own_misses(home, skip, kind))


def practice_of(home: Home, misses: list[SavedMiss]) -> Practice:
    """The worst first, but those that have been solved last. Raises `Failure` if there are none."""
    solved = Progress(home).streak.solved
    misses = puzzles.without_repeats(misses)
    misses.sort(key=lambda miss: (miss.id in solved, miss.turn.points - miss.turn.best))
    if not misses:
        raise Failure(_("There is no big miss to practise: finish a game, and look again."))
    own = (replace(miss.puzzle(), among=(n, len(misses))) for n, miss in enumerate(misses, 1))
    return Practice(home, next(own), own)
