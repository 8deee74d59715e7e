"""What the scenes of one guest's page share: its controls, the open dialog and the latest news."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from cli.app.front_end import FrontEnd
from cli.app.offers import Offer
from cli.i18n import _
from cli.page.snapshot import Button, Emphasis, Field, Panel, Toast
from cli.page.taps import Controls, Tap

NEWS_KEPT = 3


@dataclass(eq=False)
class OpenPanel:
    draw: Callable[[], Panel]
    is_wanted: Callable[[], object] = lambda: True
    """Once this is false, the dialog closes by itself."""
    fault: str = ""
    must_be_read: bool = False
    """If the visit ends while it is open, the next one begins with it."""


class Stage:
    """`changed` asks for a new snapshot, and `hand_over` gives the device to someone else."""

    def __init__(self, front_end: FrontEnd, hand_over: Callable[[], None]) -> None:
        self._front_end, self.profile, self.changed = (
            front_end,
            front_end.profile,
            front_end.refresh,
        )
        self.hand_over, self.controls = hand_over, Controls()
        self.dialog: OpenPanel | None = None
        self.news = deque[Toast](maxlen=NEWS_KEPT)
        self._news_numbers, self._lines_sent = count(self.controls.number), 0

    def tell(self, text: str, style: str = "") -> None:
        self.news.append(Toast(next(self._news_numbers), text, style))

    def open(
        self, draw: Callable[[], Panel], only_while: Callable[[], object] = lambda: True
    ) -> None:
        """Over the current activity, and for as long as that stays in front."""
        under = self._front_end.current
        self.dialog = OpenPanel(draw, lambda: self._front_end.current is under and only_while())

    def close(self) -> None:
        self.dialog = None

    def answer(
        self,
        id: str,
        label: str,
        run: Callable[[], object],
        *,
        style: Emphasis = "",
        icon: str = "",
        is_final: bool = False,
        may_be_a_name: bool = False,
    ) -> Button:
        """A button of the open dialog, which closes it."""

        def close_and_run() -> None:
            self.close()
            run()

        return self.controls.button(
            f"answer {id}",
            label,
            close_and_run,
            self.dialog,
            style=style,
            icon=icon,
            is_final=is_final,
            may_be_a_name=may_be_a_name,
        )

    def offer(self, offer: Offer, subject: object = None) -> Button:
        style: Emphasis = "primary" if offer.is_leading else ""
        take = partial(offer.take, "")
        return self.controls.button(
            offer.id,
            offer.label,
            take,
            subject,
            icon=offer.id,
            style=style,
            is_final=offer.is_final,
        )

    def back(self, leave: Callable[[], object]) -> Button:
        return self.controls.button("leave", _("back"), leave, icon="close")

    def field(self, label: str, submit: str, accept: Callable[[str], object]) -> Field:
        """If `accept` raises `Failure`, the text stays there to be mended."""

        def send(tap: Tap) -> None:
            if tap.words.strip():
                accept(tap.words)
                self._lines_sent += 1

        id = self.controls.offer("line", send, self.dialog)
        return Field(label, Button(id, submit, style="primary"), self._lines_sent)
