"""What is on show at one guest's page: a scene, perhaps a dialog over it, and the latest news."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from cli.page.snapshot import Button, Choices, Emphasis, News, Panel, Paragraph, Screen
from cli.page.taps import Controls
from cli.seat.profile import Profile
from cli.seat.view import Offer

_NEWS_KEPT = 3


@dataclass(eq=False)
class Dialog:
    draw: Callable[[], Panel]
    is_wanted: Callable[[], object] = lambda: True
    """Once this is false, the dialog closes by itself."""
    fault: str = ""
    must_be_read: bool = False
    """If the visit ends while it is open, the next one begins with it."""


class Stage:
    def __init__(
        self,
        profile: Profile,
        scene: Callable[[], Screen],
        changed: Callable[[], None],
        hand_over: Callable[[], None],
    ) -> None:
        self.profile, self.scene, self.changed = profile, scene, changed
        self.hand_over, self.controls = hand_over, Controls()
        self.dialog: Dialog | None = None
        self.news = deque[News](maxlen=_NEWS_KEPT)
        self._news_numbers = count(self.controls.number)

    def tell(self, text: str, style: str = "") -> None:
        self.news.append(News(next(self._news_numbers), text, style))

    def open(
        self, draw: Callable[[], Panel], only_while: Callable[[], object] = lambda: True
    ) -> None:
        self.dialog = Dialog(draw, only_while)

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
    ) -> Button:
        """A button of the open dialog, which closes it."""

        def close_and_run() -> None:
            self.close()
            run()

        return self.controls.button(
            f"answer {id}", label, close_and_run, self.dialog, style=style, icon=icon
        )

    def choices(self, offer: Offer, choose: Callable[[str], object], advice: str = "") -> Panel:
        buttons = [self.answer(own, shown, partial(choose, own)) for shown, own in offer.choices]
        about = [Paragraph(advice)] if advice else []
        return Panel(offer.heading, [*about, Choices(buttons)])
