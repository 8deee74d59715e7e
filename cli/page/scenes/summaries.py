"""What there is to read before a game and after it, and how to ask another guest in."""

from cli.app.table.view import LobbyView, PlacingView, ResultView, SeatView, WayView
from cli.i18n import _
from cli.page.blocks import paragraphs, picture
from cli.page.snapshot import Block, Chart, Code, ListItem, Panel, Paragraph
from cli.words.qr_code import qr_modules


def lobby_blocks(view: SeatView, lobby: LobbyView) -> list[Block]:
    return [
        *(
            ListItem(name, p.seat, p.initial)
            for p, name in zip(view.players, lobby.seats, strict=True)
        ),
        *(ListItem(name, is_free=True) for name in lobby.free_seats),
        Paragraph(lobby.start, "good"),
        *paragraphs(view.warnings, "fault"),
        *paragraphs(lobby.spectators),
        *paragraphs(lobby.terms, "aside"),
    ]


def has_won(view: SeatView, result: ResultView) -> bool:
    placings = result.standings if result.is_match_over else result.placings
    return any(each.rank == 1 and view.players[each.player.seat].is_mine for each in placings)


def result_blocks(view: SeatView, result: ResultView) -> list[Block]:
    initials = [player.initial for player in view.players]
    game: list[Block] = [*paragraphs([view.stage], "title"), *map(_placing, result.placings)]
    match: list[Block] = []
    if result.standings:
        match = [Paragraph(result.standings_heading, "title"), *map(_placing, result.standings)]
    return [
        *paragraphs([_("Congratulations!") if has_won(view, result) else ""], "praise"),
        Paragraph(result.verdict[0].text, "verdict"),
        *paragraphs(view.warnings, "fault"),
        *(match + game if result.is_match_over else game + match),
        Chart(_("The scores, turn by turn"), initials, result.totals),
        *paragraphs([each.text for each in (*result.verdict[1:], *result.notes)], "aside"),
        *paragraphs(result.events, "aside"),
    ]


def invitation(way: WayView) -> Panel:
    rows = ["".join(str(int(is_dark)) for is_dark in row) for row in qr_modules(way.line)]
    code = Code(_("The QR code of this table"), rows)
    how = Paragraph(_("Point a phone's camera here. It must be on the same Wi-Fi."))
    return Panel(_("Invite"), [how, code, Paragraph(way.line, "key")])


def _placing(placing: PlacingView) -> ListItem:
    best = placing.best_turn
    return ListItem(
        name=placing.player.name,
        seat=placing.player.seat,
        initial=placing.player.initial,
        note=f"{_('best move')} +{best.points}" if best else placing.note,
        cards=[picture(step.card) for step in best.laid] if best else (),
        points=str(placing.score),
        is_first=placing.rank == 1,
    )
