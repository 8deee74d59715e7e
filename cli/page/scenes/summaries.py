"""What there is to read before a game and after it, and how to ask another guest in."""

from collections.abc import Sequence
from itertools import chain

from cli.app.table.view import LobbyView, PlacingView, ResultView, SeatView, WayView
from cli.app.ways_in import BIG_SCREEN
from cli.i18n import _
from cli.page.blocks import paragraphs, picture
from cli.page.snapshot import (
    Block,
    Chart,
    Code,
    Column,
    Crowd,
    Highlight,
    ListItem,
    Panel,
    Paragraph,
)
from cli.words.qr_code import qr_modules
from engine import MAX_PLAYERS


def lobby_blocks(view: SeatView, lobby: LobbyView) -> list[Block]:
    has_room = len(view.players) <= MAX_PLAYERS
    seats = [
        ListItem(name, each.seat, each.initial, note=each.guide_in_words if has_room else "")
        for each, name in zip(view.players, lobby.seats, strict=True)
    ]
    return [
        *_listed(seats),
        *(ListItem(name, is_free=True) for name in lobby.free_seats),
        Paragraph(lobby.start, "good"),
        *paragraphs(view.warnings, "fault"),
        *paragraphs(lobby.spectators),
        *paragraphs(lobby.terms, "aside"),
    ]


def _listed(players: Sequence[ListItem]) -> Sequence[Block]:
    return [Crowd(players)] if len(players) > MAX_PLAYERS else players


def has_won(view: SeatView, result: ResultView) -> bool:
    placings = result.standings if result.is_match_over else result.placings
    return any(each.rank == 1 and view.players[each.player.seat].is_mine for each in placings)


def result_blocks(view: SeatView, result: ResultView, *, is_wide: bool = False) -> list[Block]:
    initials = [player.initial for player in view.players]
    is_crowd = len(result.placings) > MAX_PLAYERS
    placings = _listed([_placing(each, is_brief=is_crowd) for each in result.placings])
    game: list[Block] = [*paragraphs([view.stage], "title"), *placings]
    match: list[Block] = []
    if result.standings:
        match = [Paragraph(result.standings_heading, "title"), *map(_placing, result.standings)]
    tables = [match, game] if result.is_match_over else [game, match]
    asides = [*(each.text for each in (*result.verdict[1:], *result.notes)), *result.events]
    chart: list[Block] = (
        [Chart(result.chart_heading, initials, result.totals)] if result.totals else []
    )
    parts = [each for each in (*tables, chart) if each]
    return [
        *paragraphs([_("Congratulations!") if has_won(view, result) else ""], "praise"),
        Paragraph(result.verdict[0].text, "verdict"),
        *_best_moment(result),
        *paragraphs(view.warnings, "fault"),
        *(map(Column, parts) if is_wide else chain(*parts)),
        *paragraphs(() if is_wide else asides, "aside"),
    ]


def _best_moment(result: ResultView) -> list[Block]:
    if result.best_moment is None:
        return []
    cards = [picture(step.card) for step in result.best_moment.turn.laid]
    return [Highlight(result.best_moment_in_words, cards)]


def qr_code(way: WayView) -> Code:
    rows = ["".join(str(int(is_dark)) for is_dark in row) for row in qr_modules(way.line)]
    return Code(_("The QR code of this table"), rows)


def tell_camera() -> str:
    return _("Point a phone's camera here. It must be on the same Wi-Fi.")


def invitation(way: WayView) -> Panel:
    how = Paragraph(tell_camera())
    big = _("For a big screen, add /{word} to the link.").format(word=BIG_SCREEN)
    text = [Paragraph(way.line, "key"), Paragraph(big, "aside")]
    return Panel(_("Invite"), [how, qr_code(way), *text])


def _placing(placing: PlacingView, *, is_brief: bool = False) -> ListItem:
    best = f"{_('best move')} +{placing.best_points}" if placing.best_points else placing.note
    return ListItem(
        name=placing.player.short_name if is_brief else placing.player.name,
        seat=placing.player.seat,
        initial=placing.player.initial,
        note=placing.share or best,
        points=str(placing.score),
        is_first=placing.rank == 1,
    )
