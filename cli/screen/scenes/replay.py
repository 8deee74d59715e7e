"""Steps back and forth through a game. A finished one shows the best that each turn could be."""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from cli.i18n import _
from cli.screen.action_list import general_actions
from cli.screen.console import Console
from cli.screen.offers import IN_A_REVIEW, actions_for
from cli.screen.scene import Action, Scene
from cli.screen.scenes.exercise import show_exercise
from cli.screen.scenes.waiting import wait_for
from cli.screen.table.board import BoardPainter, Marks, in_order
from cli.screen.table.layout import LOW, Layout
from cli.screen.table.panels import draw_header, draw_side
from cli.screen.table.turn_list import TurnList
from cli.screen.table.viewport import Extent, Viewport
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import draw_row
from cli.seat.practice import Practice
from cli.seat.puzzle import Puzzles
from cli.seat.replay import Replay
from cli.seat.review import Review
from cli.seat.view import Group, Offer
from cli.words.text import Text
from iota_net.background import in_background


class ReplayScene(Scene):
    def __init__(self, console: Console, replay: Replay) -> None:
        self._console, self._replay, self._viewport = console, replay, Viewport()
        self._layout = Layout()
        self._trying: asyncio.Task[None] | None = None

    def draw(self, canvas: Canvas) -> None:
        view, letters = self._replay.view, self._console.letters
        extent, rules, rows = Extent.of(view.cells), view.game.rules, (view.game.players + 1) // 2
        needed = [each for each in view.comments if each.style == "tip" or canvas.height >= LOW]
        areas = self._layout.arrange(canvas, extent, needed, strip_rows=rows)
        draw_header(areas.header, rules, Text(view.banner, "banner"))
        BoardPainter(
            areas.board,
            self._viewport,
            view.board,
            areas.card_size,
            settled=extent,
            letters=letters,
        ).draw(Marks(framed=in_order(view.marked, rules)))
        talk = [*map(Text, view.shares)]
        draw_side(areas, view.game, view.players, view.played_by, talk, letters=letters)
        shares = [] if areas.side else [Text(" ".join(view.shares), "dim")]
        said = [*view.comments, *shares]
        areas.commentary.write_what_fits(said, [each for each in said if each not in needed])
        hand, is_roomy = areas.hand, areas.hand.height >= 4
        for is_best, move in enumerate(view.moves):
            y, style = is_best * (hand.height // 2), "chosen" if is_best == view.shows_best else ""
            label = f" {move.label}: {move.points} " if is_roomy else f"{move.points:>3} "
            x, cards = hand.put(0, y, label, style), (step.card for step in move.laid)
            x, y = (0, y + 1) if is_roomy else (x, y)
            draw_row(hand, x, y, cards, letters=letters, is_parted=not (is_roomy or is_best))

    def scroll(self, rows: int) -> None:
        self._viewport.pan(0, rows)

    def actions(self) -> Sequence[Action]:
        view = self._replay.view
        offers = sorted(view.offers, key=lambda offer: offer.id in ("next-miss", "turns"))
        earlier, later, *offered = actions_for(offers, IN_A_REVIEW, self._take)
        return [
            replace(earlier, label="", shown_as="←"),
            replace(later, label=_("turn"), is_listed=False),
            *(replace(each, group=Group.LOOK) for each in offered),
            Action(("z",), _("zoom"), self._viewport.zoom, in_bar=False),
            *general_actions(self, view.game.rules, has_help_in_bar=False),
            Action(
                ("q", "escape"), _("quit"), partial(self._console.finish, self), group=Group.LEAVE
            ),
        ]

    def close(self) -> None:
        if self._trying:
            self._trying.cancel()

    def _take(self, offer: Offer) -> None:
        if offer.choices:
            view, go = self._replay.view, partial(self._do, offer.id)
            TurnList(self, offer.heading, view.turns, max(0, view.number - 1), go)
        else:
            self._do(offer.id)

    def _do(self, offer: str, words: str = "") -> None:
        if puzzle := self._replay.do(offer, words):
            practice = Practice(self._console.context.home, puzzle, iter(()))
            self._trying = self._console.spawn(show_exercise(self._console, Puzzles(practice)))
        self._viewport.follow(self._replay.view.marked)


async def show_replay(console: Console, review: Review) -> None:
    finding = in_background(lambda: review.best)
    if await wait_for(console, _("Finding the best moves..."), finding) is not None:
        with closing(ReplayScene(console, Replay(review))) as scene:
            await console.show(scene)
