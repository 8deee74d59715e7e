"""What a phone and a big screen both show of a game."""

import time

from msgspec.structs import replace

from cli.app.table.view import GameView, SeatView
from cli.i18n import _
from cli.page.blocks import latest_turns, move_rows, paragraphs, picture, scores, shown_turn
from cli.page.snapshot import Block, BoardPicture, Cards, GridCard, Screen
from cli.words import turns
from engine.cards import HAND_SIZE

LAST_LOOK = 3.5
"""Seconds for which the last turn is seen on the board, before the result covers it."""


def with_game(screen: Screen, view: SeatView, play: GameView, board: BoardPicture) -> Screen:
    """Its caption is empty, except in a duplicate game."""
    missed, caption = play.closed_round.missed if play.closed_round else (), _round_blocks(play)
    return replace(
        screen,
        id=f"board {view.game_id}",
        seconds=play.deadline and max(0, play.deadline - time.monotonic()),
        players=scores(view.players, play.game, None if view.result else play.game.to_move),
        board=replace(board, latest=[*map(shown_turn, play.moments)], missed=missed),
        caption=caption,
        is_for_reading=bool(caption),
        pile=" · ".join(each for each in (view.stage, turns.pile_size(play.game)) if each),
        end_warning=play.end_warning and _("The end is near"),
        history=latest_turns(play.game, play.played_by),
    )


def _round_blocks(play: GameView) -> list[Block]:
    """In a duplicate game: the round that has closed, or for one who looks on, the hand."""
    if closed := play.closed_round:
        return [*move_rows(closed.moves), *paragraphs(closed.comments)]
    hand = [GridCard(picture(card)) for card in play.game.hand if play.hand_note]
    return [Cards(hand, HAND_SIZE)] if hand else []
