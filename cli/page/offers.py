"""Taking up an offer at a table, by asking for whatever it still needs: a choice, a line, a yes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cli.failure import Failure
from cli.i18n import _
from cli.page import sheets
from cli.page.blocks import paragraphs
from cli.page.snapshot import Button, Field, Panel
from cli.page.stage import Dialog, Stage
from cli.page.taps import Tap
from cli.seat.model import SeatModel
from cli.seat.view import Confirmation, Offer, Sheet


class Offers:
    def __init__(self, stage: Stage, seat: SeatModel) -> None:
        self._stage, self._seat = stage, seat
        self._lines_sent = 0

    def take(self, offer: Offer, words: str = "") -> None:
        """Raises `Failure` with the reason why not."""
        seat = self._seat
        if why_not := seat.why_not(offer.id):
            raise Failure(why_not)
        if offer.choices:
            self._while_offered(offer, partial(self._choices, offer))
        elif offer.prompt:
            self._while_offered(offer, partial(self._prompt, offer, words))
        elif asked := seat.confirmation(offer.id):
            self._while_offered(offer, partial(self._confirmation, offer, words, asked))
        else:
            self._do(offer, words)

    def show(self, sheet: Sheet, *, must_be_read: bool = False) -> None:
        self._stage.dialog = Dialog(partial(sheets.any_sheet, sheet), must_be_read=must_be_read)

    def field(self, offer: Offer, submit: str, accept: Callable[[str], object]) -> Field:
        """If `accept` raises `Failure`, the text stays there to be mended."""

        def send(tap: Tap) -> None:
            if tap.words.strip():
                accept(tap.words)
                self._lines_sent += 1

        id = self._stage.controls.offer("line", send, self._stage.dialog)
        button = Button(id, submit, style="primary")
        return Field(offer.prompt.rstrip(":"), button, self._lines_sent)

    def _while_offered(self, offer: Offer, draw: Callable[[], Panel]) -> None:
        self._stage.open(draw, lambda: not self._seat.why_not(offer.id))

    def _choices(self, offer: Offer) -> Panel:
        take = partial(self.take, replace(offer, choices=()))
        return self._stage.choices(offer, take, self._seat.advice(offer.id))

    def _prompt(self, offer: Offer, words: str) -> Panel:
        def accept(typed: str) -> None:
            self._seat.do(offer.id, f"{words} {typed}".lstrip())
            self._stage.close()

        heading, advice = (
            f"{offer.heading or offer.label} {words}",
            self._seat.advice(offer.id, words),
        )
        return Panel(
            heading.strip(), paragraphs([advice]), field=self.field(offer, _("OK"), accept)
        )

    def _confirmation(self, offer: Offer, words: str, asked: Confirmation) -> Panel:
        answer, do = self._stage.answer, partial(self._do, offer, words)
        others = [each for each in self._seat.view.offers if each.id == asked.instead]
        buttons = [
            answer("back", _("back"), lambda: None),
            *(answer(each.id, each.label, partial(self.take, each)) for each in others),
            answer("yes", asked.label, do, style="danger" if asked.is_final else "primary"),
        ]
        return Panel(asked.heading, paragraphs(asked.text), buttons)

    def _do(self, offer: Offer, words: str) -> None:
        sheet, play = self._seat.do(offer.id, words), self._seat.view.play
        if sheet and play and offer.id == "moves":
            self._stage.open(partial(sheets.moves, sheet, play))
        elif sheet and offer.id == "rules":
            self._stage.open(partial(sheets.rules, sheet))
        elif sheet:
            self.show(sheet)
        self._seat.changed([])
