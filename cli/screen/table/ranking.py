"""The players of a duplicate game, the leader first, in as many columns as it takes."""

from collections.abc import Sequence

from cli.app.players import PlayerView, RankView, in_shown_order
from cli.screen.widgets.canvas import Canvas, shortened, width_of

LEAST_WIDTH = 19
"""Of a column that has room for the start of a name."""
_NOTE, _WIDTH_FOR_SHARES, _MOST_WIDTH = 4, 21, 34


def count_ranked(players: Sequence[PlayerView]) -> int:
    return sum(each.rank is not None for each in players)


def rows_for_ranking(players: int, width: int) -> int:
    return -(-players // max(1, width // LEAST_WIDTH))


def draw_ranking(canvas: Canvas, players: Sequence[PlayerView], scores: Sequence[int]) -> None:
    columns = -(-len(players) // max(1, canvas.height))
    width = min(_MOST_WIDTH, (canvas.width + 1) // columns)
    for number, player in enumerate(in_shown_order(players)):
        column, y = divmod(number, max(1, canvas.height))
        if player.rank:
            row = canvas.part(column * width, y, width - 1, 1)
            row.fill()
            _draw_player(row, player, player.rank, scores[player.seat])


def _draw_player(row: Canvas, player: PlayerView, rank: RankView, score: int) -> None:
    """The last round's points take the place of the share while they are shown."""
    if rank.is_done:
        row.put(0, 0, "✓", "good")
    elif rank.climb:
        row.put(0, 0, "↑" if rank.climb > 0 else "↓", "good" if rank.climb > 0 else "dim")
    note = rank.gain or (rank.share if row.width >= _WIDTH_FOR_SHARES else "")
    row.put_right(0, note, "key" if rank.gain else "dim")
    column = _NOTE + (row.width >= _WIDTH_FOR_SHARES or len(note) >= _NOTE)
    end = row.part(0, 0, row.width - column).put_right(0, str(score), "title")
    room = end - 3
    name = player.name if width_of(player.name) <= room else player.short_name
    style = "dim" if player.is_away else player.style
    row.put(2, 0, shortened(name, room), f"{style},title" if player.is_mine else style)
