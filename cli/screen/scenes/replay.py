"""Steps back and forth through a game. A finished one shows the best that each turn could be."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from cli.app.offers import Group
from cli.app.review.replay import Replay
from cli.i18n import _
from cli.screen.action_list import general_actions
from cli.screen.console import Console
from cli.screen.offers import IN_A_REVIEW, shortcuts_for
from cli.screen.scene import Scene, Shortcut
from cli.screen.table.board import BoardPainter, Marks
from cli.screen.table.layout import LOW, Layout
from cli.screen.table.panels import draw_header, draw_moves, draw_side
from cli.screen.table.ranking import count_ranked
from cli.screen.table.viewport import Extent, Viewport
from cli.screen.widgets.canvas import Canvas
from cli.words.text import Text
from engine import Cell


class ReplayScene(Scene):
    def __init__(self, console: Console, replay: Replay) -> None:
        self._console, self._replay, self._viewport = console, replay, Viewport()
        self._layout = Layout()
        self._marked: Sequence[Cell] = ()

    def draw(self, canvas: Canvas) -> None:
        view, letters = self._replay.view, self._console.letters
        extent, rules, rows = Extent.of(view.cells), view.game.rules, (view.game.players + 1) // 2
        if (marked := [*chain(*view.missed), *view.marked]) != self._marked:
            self._marked = marked
            self._viewport.follow(marked)
        needed = [each for each in view.comments if each.style == "tip" or canvas.height >= LOW]
        areas = self._layout.arrange(
            canvas, extent, needed, strip_rows=rows, ranked=count_ranked(view.players)
        )
        draw_header(areas.header, rules, Text(view.banner, "banner"))
        BoardPainter(
            areas.board,
            self._viewport,
            view.board,
            areas.card_size,
            settled=extent,
            letters=letters,
        ).draw(
            Marks(framed=view.marked, chains=[*chain(*view.chains)], missed=[*chain(*view.missed)])
        )
        talk = [*map(Text, view.shares)]
        mover = view.game.turns[-1].seat if view.game.turns else view.game.to_move
        draw_side(
            areas,
            replace(view.game, to_move=mover),
            view.players,
            view.played_by,
            talk,
            letters=letters,
        )
        shares = [] if areas.side else [Text(" ".join(view.shares), "dim")]
        said = [*view.comments, *shares]
        areas.commentary.write_what_fits(said, [each for each in said if each not in needed])
        draw_moves(areas.hand, view.moves, view.shows_best, letters=letters)

    def scroll(self, rows: int) -> None:
        self._viewport.pan(0, rows)

    def actions(self) -> Sequence[Shortcut]:
        view = self._replay.view
        earlier, later, *offered = shortcuts_for(view.offers, IN_A_REVIEW)
        return [
            replace(earlier, label="", shown_as="←"),
            replace(later, label=_("turn"), is_listed=False),
            *(replace(each, group=Group.LOOK) for each in offered),
            Shortcut(("z",), _("zoom"), self._viewport.zoom, in_bar=False),
            *general_actions(self, view.game.rules, has_help_in_bar=False),
            Shortcut(("q", "escape"), _("quit"), self._replay.finish, group=Group.LEAVE),
        ]
