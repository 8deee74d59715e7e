"""Steps back and forth through a game. A finished one shows the best that each turn could be."""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from cli.games.review import Review
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.scenes.puzzle import show_puzzles
from cli.screen.scenes.waiting import wait_for
from cli.screen.table.board import Marks, Viewport
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header, draw_side
from cli.screen.widgets.canvas import Canvas, Text
from cli.screen.widgets.cards import draw_row
from cli.screen.widgets.dialogs import show_help
from cli.skill.practice import Practice
from cli.words import turns
from engine import Draft, Step
from iota_net.background import in_background


class ReplayScene(Scene):
    def __init__(self, console: Console, review: Review) -> None:
        self._console, self._review, self._viewport = console, review, Viewport()
        self._last = len(review.game.turns)
        self._turns = min(1, self._last)
        self._shows_best = False
        self._is_riddle = False
        """The best turn is held back, so that the miss can be tried again."""
        self._trying: asyncio.Task[None] | None = None

    def draw(self, canvas: Canvas) -> None:
        review, letters = self._review, self._console.letters
        view, best, comments = review.view(self._turns), self._best, self._comments()
        areas = arrange(canvas, view.board, comments, (view.players + 1) // 2)
        place = _("Turn {n} of {turns}").format(n=self._turns, turns=self._last)
        draw_header(areas.header, view.rules, Text(place, "banner"))
        board, marks = view.board, Marks(fresh=[step.cell for step in self._steps])
        if best and self._shows_best:
            board, marks = best.board, Marks(tentative=[step.cell for step in best.steps])
        self._viewport.draw(areas.board, board, marks, areas.card_size, letters=letters)
        draw_side(areas, view, review.names, letters=letters, talk=[*map(Text, review.shares())])
        shares = [] if areas.side else [Text(" ".join(review.shares()), "dim")]
        areas.commentary.write_what_fits([*comments, *shares], shares)
        if not view.turns:
            return
        turn = view.turns[-1]
        self._draw_move(areas.hand, 0, _("played"), turn.laid, turn.points)
        if best and not self._is_riddle:
            y = areas.hand.height // 2
            self._draw_move(areas.hand, y, _("best"), best.laid, best.score.points)

    def _comments(self) -> list[Text]:
        review = self._review
        if not self._turns:
            return [Text(each, "dim") for each in review.happenings(0)]
        turn = review.view(self._turns).turns[-1]
        told = turns.score_sum(turn.score) if turn.laid else turns.passing(turn)
        riddle = _("There was much more to be had. Press t to try again, or b to see it.")
        return [
            Text(f"{review.name_at(self._turns - 1)}: {told}"),
            Text(riddle if self._is_riddle else review.verdict(self._turns - 1), "tip"),
            *(Text(each, "dim") for each in review.happenings(self._turns)[-3:]),
        ]

    def scroll(self, rows: int) -> None:
        self._viewport.pan(0, rows)

    def actions(self) -> Sequence[Action]:
        other = _("played") if self._shows_best else _("best")
        back, on = (partial(self._go, self._turns + step) for step in (-1, 1))
        return [
            Action(("left", "up", "backspace"), _("earlier"), back, shown_as="←"),
            Action(("right", "down", " ", "enter"), _("later"), on, shown_as="→"),
            Action(("home",), _("first"), partial(self._go, 0), in_bar=False),
            Action(("end",), _("last"), partial(self._go, self._last), in_bar=False),
            Action(("n",), _("next miss"), self._next_miss, bool(self._review.big_misses)),
            Action(("t",), _("try it"), self._try_again, self._best is not None),
            Action(("b",), other, self._toggle_best, self._best is not None),
            Action(("z",), _("zoom"), self._viewport.zoom),
            Action(("?",), _("help"), self._help),
            Action(("q", "escape"), _("quit"), partial(self._console.finish, self)),
        ]

    @property
    def _best(self) -> Draft | None:
        return self._review.best[self._turns - 1] if self._turns and self._review.best else None

    @property
    def _steps(self) -> tuple[Step, ...]:
        return self._review.game.turns[self._turns - 1].move.steps if self._turns else ()

    def _draw_move(
        self, canvas: Canvas, y: int, label: str, laid: Sequence[Step], points: int
    ) -> None:
        roomy = canvas.height >= 4
        x = canvas.put(0, y, f"{label} +{points}" if roomy else f"{points:>3}", "title")
        cards = (step.card for step in laid)
        draw_row(canvas, 0 if roomy else x, y + roomy, cards, letters=self._console.letters)

    def _go(self, turns: int) -> None:
        self._turns, self._shows_best = max(0, min(turns, self._last)), False
        self._is_riddle = False
        self._viewport.follow(step.cell for step in self._steps)

    def _next_miss(self) -> None:
        misses = self._review.big_misses
        self._go(1 + next((turn for turn in misses if turn >= self._turns), misses[0]))
        self._is_riddle = True

    def _try_again(self) -> None:
        practice = Practice(
            self._console.context.home, self._review.puzzle(self._turns - 1), iter(())
        )
        self._trying = self._console.spawn(show_puzzles(self._console, practice))

    def _help(self) -> None:
        show_help(self, self.actions(), self._review.game.setup.rules)

    def close(self) -> None:
        if self._trying:
            self._trying.cancel()

    def _toggle_best(self) -> None:
        self._shows_best, self._is_riddle = not self._shows_best, False
        steps = self._best.steps if self._best and self._shows_best else self._steps
        self._viewport.follow(step.cell for step in steps)


async def show_replay(console: Console, review: Review) -> None:
    best = await wait_for(
        console, _("Finding the best moves..."), in_background(lambda: review.best)
    )
    if best is not None:
        with closing(ReplayScene(console, review)) as scene:
            await console.show(scene)
