"""A run of puzzles as an exercise, and the flows that lead to one."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from cli.app.front_end import FrontEnd
from cli.app.offers import Group, Offer
from cli.app.popups import Choice, Sheet
from cli.app.practice.calendar import Calendar
from cli.app.practice.exercise import ANSWER_WORDS, HINT_WORDS, NEXT_WORDS, Exercise, ExerciseView
from cli.app.practice.practice import Practice, daily_practice, own_practice
from cli.app.waiting import wait_for
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.dates import read_day_so_far, read_month
from cli.people.puzzles import GRADES
from cli.words.listings import tell_unreadable
from cli.words.puzzles import tell_result, tell_runs
from cli.words.text import Text
from cli.words.turns import cards, score_sum
from engine import Move
from iota_net.background import in_background
from iota_net.errors import TableError
from iota_net.protocol.guides import Guide


class Puzzles(Exercise):
    may_pass = False
    most_guide = Guide.CELLS

    def __init__(self, front_end: FrontEnd, practice: Practice) -> None:
        super().__init__(front_end, practice.puzzle.position)
        self._practice = practice
        self._set_puzzle()

    def begin(self) -> None:
        self._tell_faults()

    @property
    def view(self) -> ExerciseView:
        practice, gap = self._practice, Text("")
        runs = tell_runs(practice.progress)[:1] if practice.puzzle.day else ()
        streak = [Text(each, "dim") for each in (*runs, *practice.streak)]
        usage = _(
            "Type a move, or: hint, answer, fits, board, row, column, map, hand, rules, next, "
            "next 1 to 3 for a grade, calendar, day, share, quit."
        )
        fourth_hint = _("The fourth hint is the answer, which ends your streak.")
        if not practice.streak:
            fourth_hint = _("The fourth hint is the answer.")
        if practice.is_done:
            text = [Text(self._verdict, "tip" if practice.is_shown else "good")]
            spare = [*streak[len(runs) :], gap]
            if practice.result:
                text.append(Text(tell_result(practice.result)))
        else:
            text = [Text(practice.task), *(Text(hint, "tip") for hint in practice.hints)]
            spare = [*(text[:1] if practice.hints else []), *streak, gap]
        return ExerciseView(
            banner=practice.heading,
            text=(*text, gap, *streak),
            spare=tuple(spare),
            is_done=practice.is_done,
            offers=tuple(self._offers()),
            typed_offers=(
                Offer("answer", "", self._give_answer, ANSWER_WORDS),
                Offer("hint", "", self._hint, HINT_WORDS),
                Offer("share", "", self._share, "share поделиться"),
                Offer("calendar", "", self._open_calendar, "calendar календарь"),
                Offer("day", "", lambda words: self._go_to(read_day_so_far(words)), "day день"),
            ),
            usage=f"{usage} {fourth_hint}",
            lines_to_share=tuple(practice.lines_to_share),
        )

    def judge(self, move: Move) -> None:
        was_done, self._verdict = self._practice.is_done, self._practice.try_move(move)
        if self._practice.is_done and not was_done:
            self.leave_on_the_board(move)
        elif was_done:
            self.turn.say(self._verdict, "tip")
        else:
            self.try_again(self._verdict)
        self._tell_faults()

    def _offers(self) -> Iterator[Offer]:
        practice = self._practice
        if practice.is_done:
            yield Offer("next", _("next"), self._go_on, NEXT_WORDS, is_leading=True)
        if practice.grade:
            yield Offer("grade", _("grade"), self._ask_for_grade, group=Group.LOOK)
        if not practice.is_done:
            yield Offer("skip", _("skip"), self._go_on, NEXT_WORDS, is_final=True)
            label = _("hint") if practice.has_more_hints else _("answer")
            yield Offer("hint", label, self._hint, is_final=True)
        if practice.lines_to_share:
            yield Offer("share", _("share"), self._share)
        if not practice.puzzle.is_from_a_game:
            yield Offer("calendar", _("calendar"), self._open_calendar, group=Group.LOOK)

    def _hint(self, words: str) -> None:
        if self._practice.has_more_hints:
            self._practice.hint()
            self.turn.marked = self._practice.hinted_cell
            self._tell_faults()
        else:
            self._give_answer(words)

    def _give_answer(self, _words: str) -> None:
        self.show_answer(self._practice.give_away(), _("This is the answer."))
        self._tell_faults()

    def _ask_for_grade(self, _words: str) -> None:
        grades = {f"{n}: {cards(n + 1)}": partial(self._go_on, str(n)) for n in GRADES}
        self.front_end.choose(Choice(_("The next puzzle"), grades))

    def _go_on(self, grade: str) -> None:
        if grade not in ("", *map(str, GRADES)):
            raise Failure(self.view.usage)
        if self._practice.go_on(int(grade) if grade else None):
            self._set_puzzle()
            self._tell_faults()
        else:
            self.front_end.tell(Text(_("That was the last one."), "title"))
            self.finish()

    def _share(self, _words: str) -> None:
        if not (lines := self._practice.lines_to_share):
            raise Failure(_("There are lines to share once you have solved the puzzle of a day."))
        heading = _("To copy and share:")
        self.front_end.read(Sheet(heading, tuple(map(Text, lines)), is_to_copy=True))

    def _open_calendar(self, month: str) -> None:
        at = read_month(month) if month else self._practice.puzzle.day or date.today()

        async def choose_a_day(front_end: FrontEnd) -> None:
            if day := await front_end.show(Calendar(front_end, self._practice.progress, at)):
                self._go_to(day)

        self.cover_with(choose_a_day)

    def _go_to(self, day: date) -> None:
        self._practice.go_to(day)
        self._set_puzzle()

    def _set_puzzle(self) -> None:
        """A day that is done shows its answer."""
        puzzle = self._practice.puzzle
        self.set(puzzle.position)
        self.turn.marked = self._practice.hinted_cell
        self._verdict = _("You have played this one.")
        if self._practice.is_done:
            self.leave_on_the_board(puzzle.best.move)
            self.turn.say(score_sum(puzzle.best.score), "good")

    def _tell_faults(self) -> None:
        if faults := self._practice.new_faults():
            self.explain(self.profile.without_paths(" ".join(faults)))


async def solve(front_end: FrontEnd, practice: Practice) -> None:
    await front_end.show(Puzzles(front_end, practice))


async def todays_puzzle(front_end: FrontEnd) -> None:
    profile = front_end.profile
    making = in_background(lambda: daily_practice(profile.records, profile.settings.rules))
    if practice := await wait_for(front_end, _("Setting the puzzle..."), making):
        await solve(front_end, practice)


async def own_misses(front_end: FrontEnd) -> None:
    skipped: list[TableError] = []
    finding = in_background(lambda: own_practice(front_end.profile.records, skipped.append))
    try:
        practice = await wait_for(front_end, _("Going through the saved games..."), finding)
    except Failure as failure:
        raise Failure(f"{failure} {tell_unreadable(skipped)}".rstrip()) from None
    if practice:
        front_end.tell(Text(tell_unreadable(skipped), "fault"))
        await solve(front_end, practice)
