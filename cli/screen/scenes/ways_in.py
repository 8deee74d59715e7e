"""Every way in which others can come to the table, led by the QR code of the page."""

from collections.abc import Sequence
from dataclasses import replace

from cli.app.offers import Group
from cli.app.table.table import Table
from cli.app.table.view import WayView
from cli.i18n import _
from cli.screen.dialogs import Dialog
from cli.screen.offers import AMONG_WAYS_IN, shortcuts_for
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import Canvas, wrapped
from cli.screen.widgets.qr_code import QrCode
from cli.words.qr_code import qr_modules
from cli.words.text import Text

_LEAST_BESIDE = 39
"""Columns for the link to stay on one line."""
_LEAST_BELOW = 9
_WIDEST_TEXT = 64


def way_in_words(way: WayView, *, has_qr_code: bool) -> list[Text]:
    scan = _("Scan with a phone's camera, or open:")
    how = scan if has_qr_code and way.is_link else way.how
    return [Text(how), Text(way.line, "key")]


def beside_qr_code(
    canvas: Canvas, ways: Sequence[WayView], below: int = _LEAST_BELOW
) -> tuple[Canvas, bool]:
    """Draws the code, if there is a page and room. Returns where words go, and whether it did."""
    if ways and ways[0].is_link:
        modules = qr_modules(ways[0].line)
        if code := QrCode.fitting(modules, canvas.part(_LEAST_BESIDE + 3, 0)):
            width = min(canvas.width - 1, code.width + 2 + _WIDEST_TEXT)
            page = canvas.centred(width, code.height + 2)
            code.draw(page)
            return page.part(code.width + 2, 0), True
        if code := QrCode.fitting(modules, canvas.part(0, below)):
            code.draw(canvas.centred(code.width, canvas.height))
            return canvas.part(1, code.height, canvas.width - 2), True
    return canvas.centred(min(_WIDEST_TEXT + 12, canvas.width - 2), 26), False


class WaysInDialog(Dialog):
    """It covers the table, and follows it, since a way takes a moment to open."""

    def __init__(self, under: Scene, table: Table) -> None:
        super().__init__(under, "", ())
        self._table = table

    def draw(self, canvas: Canvas) -> None:
        view, canvas = self._table.view, canvas.part(0, 1)
        canvas.fill()
        page, has_qr_code = beside_qr_code(canvas, view.ways, below=3)
        text = [Text(each, "fault") for each in view.warnings]
        for way in view.ways:
            text += way_in_words(way, has_qr_code=has_qr_code)
            text += [*(Text(each, "dim") for each in way.notes), Text("")]
            if way.is_link and not has_qr_code:
                text.insert(-1, Text(_("A larger window would show it as a QR code."), "tip"))
        text += [Text(each, "dim") for each in (view.lobby.firewall if view.lobby else ())]
        self.draw_lines(page, wrapped(text, page.width))

    def actions(self) -> Sequence[Shortcut]:
        offers = [offer for offer in self._table.view.offers if offer.group is Group.GUESTS]
        switches = shortcuts_for(offers, AMONG_WAYS_IN)
        return [
            *(replace(each, in_bar=True) for each in switches),
            *super().actions(),
            Shortcut(("s",), "", self.close),
        ]
