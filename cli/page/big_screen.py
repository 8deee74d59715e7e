"""The table for the whole room, on a television or a projector. It takes no taps."""

import asyncio
import dataclasses
import time
from collections import deque
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from cli.app.moments import in_order
from cli.app.table.onlooker import Onlooker
from cli.app.table.view import GameView, SeatView
from cli.page.blocks import laid_cards, paragraphs
from cli.page.labels import labels
from cli.page.scenes.game import LAST_LOOK, with_game
from cli.page.scenes.summaries import lobby_blocks, qr_code, result_blocks, tell_camera
from cli.page.snapshot import (
    Block,
    BoardPicture,
    Column,
    Panel,
    Paragraph,
    Screen,
    Snapshot,
    Toast,
    to_json,
)
from cli.page.stage import NEWS_KEPT


class BigScreen:
    """One serves every browser that shows it. `on_change` is called when a snapshot is due."""

    def __init__(self, onlooker: Onlooker, on_change: Callable[[], None]) -> None:
        self._onlooker, self._on_change = onlooker, on_change
        self._numbers = count(time.time_ns() // 1_000_000)  # above those of an earlier run
        self._news = deque[Toast](maxlen=NEWS_KEPT)
        self._last_look: asyncio.TimerHandle | None = None

    async def follow(self) -> None:
        """Never returns."""
        was_in_play = False
        async for news in self._onlooker.changes():
            if was_in_play and self._onlooker.is_over:
                self._last_look = asyncio.get_running_loop().call_later(
                    LAST_LOOK, self._show_result
                )
            was_in_play = not self._onlooker.is_over
            for each in news:
                text, style = each.bubble or each.text, each.bubble and "bubble"
                self._news.append(Toast(next(self._numbers), text, style))
            self._on_change()

    def snapshot(self) -> bytes:
        """JSON, on one line."""
        snapshot = Snapshot(
            number=next(self._numbers),
            name="",
            language=self._onlooker.profile.language,
            labels=labels(),
            screen=self._draw(self._onlooker.view),
            is_busy=False,
            has_sound=True,
            dialog=None,
            news=tuple(self._news),
        )
        return to_json(snapshot)

    def _show_result(self) -> None:
        self._last_look = None
        self._on_change()

    def _draw(self, view: SeatView) -> Screen:
        asked = paragraphs([view.question, view.result.waiting if view.result else ""])
        screen = Screen(
            banner=Paragraph(*view.banner),
            call=view.call,
            question=Panel("", asked) if asked else None,
            colours=[each.colour for each in view.players],
            is_over=view.result is not None,
        )
        if view.lobby:
            who_has_come = lobby_blocks(view, dataclasses.replace(view.lobby, terms=()))
            columns = [Column(_invitation(view)), Column(who_has_come)]
            return replace(screen, id="lobby", blocks=columns)
        assert view.play, "a view has a lobby or a game"
        if view.result and not self._last_look:
            blocks = result_blocks(view, view.result, is_wide=True)
            return replace(screen, id=f"result {view.game_id}", blocks=blocks, celebrates=True)
        screen = with_game(screen, view, view.play, _board(view, view.play))
        latest = [*paragraphs(view.play.latest), *paragraphs([view.play.end_warning], "fault")]
        return replace(screen, caption=screen.caption or latest)


def _invitation(view: SeatView) -> list[Block]:
    how = Paragraph(tell_camera(), "title")
    return [
        each for way in view.ways[:1] for each in (qr_code(way), how, Paragraph(way.line, "key"))
    ]


def _board(view: SeatView, play: GameView) -> BoardPicture:
    game, latest = play.game, play.moments[-1:]
    fresh = in_order([step.cell for each in latest for step in each.turn.move.steps], game.rules)
    cards = laid_cards(game.board, game, fresh=fresh)
    chains = [chain for each in latest for chain in each.chains]
    return BoardPicture(view.game_id, len(game.turns), cards, chains=chains)
