"""Something that was looked up at a table, in the dialog that suits it."""

from collections.abc import Sequence

from cli.screen.dialogs import Dialog
from cli.screen.scene import Scene
from cli.screen.table.card_dialogs import UnseenDialog
from cli.seat.view import Sheet
from cli.words.standings import Table
from cli.words.text import Text


class _StandingsDialog(Dialog):
    def __init__(self, under: Scene, sheet: Sheet) -> None:
        super().__init__(under, sheet.heading, sheet.text)
        self._table = Table(sheet.table[0], sheet.table[1:], "")

    def text_for(self, width: int) -> Sequence[Text]:
        headings, *rows = self._table.lines(width)
        return [Text(headings, "dim"), *(Text(row, "title") for row in rows), Text(""), *self._text]


def open_sheet(under: Scene, sheet: Sheet, *, letters: bool) -> None:
    if sheet.cards is not None:
        UnseenDialog(under, sheet, letters)
    elif sheet.table:
        _StandingsDialog(under, sheet)
    else:
        Dialog(under, sheet.heading, sheet.text, from_end=sheet.is_read_from_end)
