"""What a phone and a big screen both show of a game."""

import time

from msgspec.structs import replace

from cli.app.table.view import GameView, SeatView
from cli.i18n import _
from cli.page.blocks import latest_turns, scores, shown_turn
from cli.page.snapshot import BoardPicture, Screen
from cli.words import turns

LAST_LOOK = 3.5
"""Seconds for which the last turn is seen on the board, before the result covers it."""


def with_game(screen: Screen, view: SeatView, play: GameView, board: BoardPicture) -> Screen:
    return replace(
        screen,
        id=f"board {view.game_id}",
        seconds=play.deadline and max(0, play.deadline - time.monotonic()),
        players=scores(view.players, play.game, None if view.result else play.game.to_move),
        board=replace(board, latest=[*map(shown_turn, play.moments)]),
        pile=" · ".join(each for each in (view.stage, turns.pile_size(play.game)) if each),
        end_warning=play.end_warning and _("The end is near"),
        history=latest_turns(play.game, play.played_by),
    )
