"""Before the game: how to join, who is here, and the rules in force."""

from cli.i18n import _
from cli.screen.table.panels import draw_header, latest_lines
from cli.screen.widgets.canvas import Canvas
from cli.seat.view import LobbyView, SeatView
from cli.words.text import Text


def draw_lobby(canvas: Canvas, view: SeatView, lobby: LobbyView) -> None:
    draw_header(canvas, view.rules, view.banner)
    page, gap = canvas.part(0, 2).centred(min(76, canvas.width - 2), 26), Text("")
    notes = [Text(note) for way in view.ways[:1] for note in way.notes]
    spectators, terms = [*map(Text, lobby.spectators)], [*map(Text, lobby.terms)]
    firewall = [Text(each, "dim") for each in lobby.firewall]
    text = [
        *(line for way in view.ways for line in (Text(way.how), Text(way.line, "key"))),
        *(Text(each, "fault") for each in view.warnings),
        *notes,
        gap,
        Text(_("At the table"), "title"),
        *(Text(f"  • {seat}", f"seat{number}") for number, seat in enumerate(lobby.seats)),
        *(Text(f"  · {seat}", "dim") for seat in lobby.free_seats),
        *spectators,
        Text(lobby.start, "good"),
        gap,
        *terms,
        *firewall,
        gap,
        *latest_lines(view.talk, page.width, 2, 5),
    ]
    # All that may be left out here is shown by i.
    page.write_what_fits(text, [*terms, *spectators, *notes, *firewall, gap, gap, gap])
