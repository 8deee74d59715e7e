"""The dialog for each kind of popup."""

from base64 import b64encode
from dataclasses import replace

from cli.app.popups import Choice, Confirmation, Sheet
from cli.app.review.view import TurnChoice
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.dialogs import Dialog, ListDialog
from cli.screen.offers import WHEN_CONFIRMING, shortcuts_for
from cli.screen.scene import Shortcut
from cli.screen.table.card_dialogs import UnseenDialog
from cli.screen.table.turn_list import TurnList
from cli.screen.widgets.canvas import Canvas
from cli.words.text import Text


def open_choice(console: Console, choice: Choice) -> None:
    if (under := console.top_layer) is None:
        return
    if isinstance(choice, TurnChoice):
        TurnList(under, choice)
    else:
        dialog = ListDialog(
            under, choice.heading, choice.options, choice.text, at=choice.at, styles=choice.styles
        )
        dialog.only_while(choice.stands)


def open_confirmation(console: Console, asked: Confirmation) -> None:
    if (under := console.top_layer) is None:
        return
    keys, shown_as = (("yes",), _("y")) if asked.is_final else (("enter", "yes"), "")
    yes = Shortcut(keys, asked.label, asked.confirm, shown_as=shown_as)
    others = shortcuts_for([asked.instead] if asked.instead else [], WHEN_CONFIRMING)
    choices = [replace(each, in_bar=True) for each in (yes, *others)]
    Dialog(under, asked.heading, asked.text, choices, width=56).only_while(asked.stands)


def open_sheet(console: Console, sheet: Sheet) -> None:
    if (under := console.top_layer) is None:
        return
    if sheet.cards is not None:
        UnseenDialog(under, sheet, console.letters)
    elif sheet.is_to_copy:
        clipboard = b64encode("\n".join(each.text for each in sheet.text).encode()).decode()
        console.app.output.write_raw(f"\x1b]52;c;{clipboard}\a")
        _CopyDialog(under, sheet.heading, sheet.text)
    else:
        Dialog(under, sheet.heading, sheet.text, from_end=sheet.is_read_from_end)


class _CopyDialog(Dialog):
    """Nothing stands beside the lines, so that they can be selected."""

    def draw(self, canvas: Canvas) -> None:
        how = _(
            "These lines are on the clipboard, if your terminal allows that. If not, select them "
            "while you hold Shift, or on a Mac, Fn or Option."
        )
        canvas.fill()
        canvas.write(1, [*self._text, Text(""), Text(how, "dim")])
