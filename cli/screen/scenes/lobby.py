"""Before the game: the one way in that suits most people, who is here, and the rules in force."""

from cli.app.table.view import LobbyView, SeatView
from cli.i18n import _
from cli.screen.scenes.ways_in import beside_qr_code, way_in_words
from cli.screen.table.panels import draw_header, latest_lines
from cli.screen.widgets.canvas import Canvas
from cli.words.text import Text
from engine import MAX_PLAYERS


def draw_lobby(canvas: Canvas, view: SeatView, lobby: LobbyView) -> None:
    draw_header(canvas, view.rules, view.banner)
    page, has_qr_code = beside_qr_code(canvas.part(0, 2 if canvas.height > 20 else 1), view.ways)
    gap = Text("")
    spectators, terms = [*map(Text, lobby.spectators)], [Text(each, "dim") for each in lobby.terms]
    free_seats = [Text(f"  · {seat}", "dim") for seat in lobby.free_seats]
    heading, talk = Text(_("At the table"), "title"), latest_lines(view.talk, page.width, 2, 5)
    warnings = [Text(each, "fault") for each in view.warnings]
    # Where no QR code leads, no one way suits most people.
    others = [] if has_qr_code else view.ways[1:]
    other_ways = [Text(way.line, "key") for way in others]
    guides = [Text(" ".join(view.guides), "dim")] if view.guides else []
    code = [Text(lobby.code, "dim")] if lobby.code else []
    seats = [Text(f"  • {s}", p.style) for s, p in zip(lobby.seats, view.players, strict=True)]
    if len(seats) > MAX_PLAYERS:
        is_crowd = len(seats) > 2 * MAX_PLAYERS
        seats = [Text(", ".join([p.short_name for p in view.players] if is_crowd else lobby.seats))]
    text = [
        *([Text(view.question, "banner"), gap] if view.question else []),
        *(line for way in view.ways[:1] for line in way_in_words(way, has_qr_code=has_qr_code)),
        *other_ways,
        *code,
        *warnings,
        gap,
        heading,
        *seats,
        *free_seats,
        *guides,
        *spectators,
        gap,
        Text(lobby.start, "good"),
        *terms[1:],  # the header names the rules
        gap,
        *talk,
    ]
    # All that may be left out here is shown by i or s.
    spare = [*warnings, *talk, *spectators, gap, *terms[1:], gap, gap, heading, *free_seats]
    spare += [*other_ways, *code, *guides]
    page.write_what_fits(text, spare)
