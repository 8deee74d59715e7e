"""A run of puzzles, its hints and its streak, for the screen and for plain mode alike."""

from collections.abc import Iterator
from datetime import date

import msgspec

from cli.failure import Failure
from cli.i18n import N_, _
from cli.skill import puzzles
from cli.skill.puzzles import Puzzle, Theme
from cli.words.cards import card_name
from cli.words.turns import points, score_sum
from engine import Move
from iota_net.storage.home import Home
from iota_net.storage.saves import Skip
from iota_net.storage.small_files import SmallFile

_SOLVED_KEPT = 1000
_THEMES = {
    Theme.SWAP: N_("It wins a joker from the table."),
    Theme.CHAIN: N_("It makes a chain."),
    Theme.CROSSING: N_("It puts a card in a row and a column at once."),
    Theme.ORDER: N_("The order of the cards matters."),
    None: N_("Look at every card again."),
}


class Progress(msgspec.Struct):
    streak: int = 0
    """Puzzles solved in a row, with none given up."""
    best_streak: int = 0
    solved: list[str] = []
    shown: list[str] = []
    """Those whose answer has been seen, so that solving them adds nothing to the streak."""


class Practice:
    """`own` are puzzles from the player's games. Without them, it goes on with random ones."""

    def __init__(self, home: Home, first: Puzzle, own: Iterator[Puzzle] | None = None) -> None:
        self._file, self._own = SmallFile(home, "puzzles.json", Progress), own
        self.progress, self.grade = self._file.value, first.grade
        self._begin(first)

    @property
    def heading(self) -> str:
        puzzle = self.puzzle
        if puzzle.day:
            return _("The puzzle of {date}").format(date=puzzle.day.strftime(_("%Y-%m-%d")))
        return (
            _("A puzzle of grade {n}").format(n=puzzle.grade) if puzzle.grade else _("From a game")
        )

    @property
    def task(self) -> str:
        task = _("Find the turn with the most points.")
        if self.puzzle.scored is None:
            return task
        return (
            f"{task} {_('In the game it made {points}.').format(points=points(self.puzzle.scored))}"
        )

    @property
    def streak(self) -> tuple[str, str]:
        now, best = self.progress.streak, self.progress.best_streak
        return _("Streak: {n}.").format(n=now), _("Best streak: {n}.").format(n=best)

    def hint(self) -> str:
        """A little more each time. The last is the answer, and ends the streak."""
        best, (card, cell) = self.puzzle.best, self.puzzle.best.steps[0]
        top = _("The best turn scores {points}.").format(points=points(best.score.points))
        hints = (
            f"{top} {_(_THEMES[self.puzzle.theme])}",
            _("Begin with this card: {card}.").format(card=card_name(card.held)),
            _("It goes at {cell}.").format(cell=cell),
        )
        if len(self.hints) < len(hints):
            self.hints.append(hints[len(self.hints)])
            return self.hints[-1]
        return self.answer()

    def answer(self) -> str:
        self.is_shown, progress, best = True, self.progress, self.puzzle.best
        self._give_up()
        progress.shown = [*progress.shown[-_SOLVED_KEPT:], self.puzzle.id]
        self._file.save()
        return _("The answer: {move}").format(move=best.move)

    def try_move(self, move: Move) -> str:
        """The verdict. Any turn with the top score solves it. Raises `IllegalMove`."""
        score = self.puzzle.position.judge(move).score
        if score.points < self.puzzle.best.score.points:
            return _("That makes {points}, and there is more to be had. Try again.").format(
                points=points(score.points)
            )
        progress, self.is_solved = self.progress, True
        if not self.is_shown and self.puzzle.id not in progress.solved:
            if self.puzzle.id not in progress.shown:
                progress.streak += 1
            progress.best_streak = max(progress.best_streak, progress.streak)
            progress.solved = [*progress.solved[-_SOLVED_KEPT:], self.puzzle.id]
            self._file.save()
        return f"{_('Solved!')} {score_sum(score)}."

    def go_on(self, grade: int | None = None) -> bool:
        """Whether there is another. Choosing a grade is not giving up, but skipping is."""
        if grade is None:
            self._give_up()
        self.grade = grade or self.grade
        if self._own is None or grade:
            self._own, following = None, puzzles.at_random(self.puzzle.position.rules, self.grade)
        elif (following := next(self._own, self.puzzle)) is self.puzzle:
            return False
        self._begin(following)
        return True

    def _begin(self, puzzle: Puzzle) -> None:
        self.puzzle, self.hints = puzzle, list[str]()
        self.is_solved = self.is_shown = False

    def _give_up(self) -> None:
        if not self.is_solved and self.puzzle.id not in self.progress.solved:
            self.progress.streak = 0
            self._file.save()


def daily_practice(home: Home, rules: str, day: date | None = None) -> Practice:
    return Practice(home, puzzles.of_the_day(day or date.today(), rules))


def own_practice(home: Home, skip: Skip) -> Practice:
    """Those not yet solved. Raises `Failure` if there are none."""
    solved = SmallFile(home, "puzzles.json", Progress).value.solved
    own = (puzzle for puzzle in puzzles.from_own_games(home, skip) if puzzle.id not in solved)
    if (first := next(own, None)) is None:
        raise Failure(_("There is no big miss to practise: finish a game, and look again."))
    return Practice(home, first, own)
