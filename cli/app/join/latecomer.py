"""The choices of someone who finds no seat. They watch meanwhile, so the choices keep up."""

from collections.abc import Iterator, Sequence
from functools import partial

from cli.app.form import Form
from cli.app.front_end import Flow, FrontEnd
from cli.app.rows import Row
from cli.app.table import needs
from cli.app.table.actions import ACTIONS
from cli.app.table.state import SeatState
from cli.i18n import _
from cli.words.queue import tell_queue, tell_wait_for_a_seat
from cli.words.text import Text
from iota_net.session import Session
from iota_net.status import Link
from iota_net.text import is_same_name


class LatecomerForm(Form[bool]):
    """Finishes with True if they stay."""

    def __init__(self, front_end: FrontEnd, session: Session, home: Flow | None) -> None:
        super().__init__(front_end)
        self._seat, self._home = SeatState(session, self.profile), home

    @property
    def heading(self) -> str:
        return _("Join a table")

    def begin(self) -> None:
        self.beside(self._follow_table())

    def text(self) -> Sequence[Text]:
        status = self._seat.status
        if status.view is None:
            state = _("There is a free seat now.") if self._has_room else _("That table is full.")
        elif status.match_goes_on:
            state = _("That match has started.")
        else:
            state = _("That game is over.") if status.is_over else _("That game has started.")
        return [Text(" ".join([state, *tell_queue(status)]))]

    def rows(self) -> Sequence[Row]:
        if self._seat.status.match_goes_on:
            label = _("Watch, and play after this match")
        else:
            label = _("Sit down") if self._has_room else _("Watch, and play the next game")
        wait = tell_wait_for_a_seat(self._seat.status)
        return [
            *self._seats_to_take(),
            Row(label, wait, partial(self._stay_for, "play-next", "")),
            Row(_("Only watch"), "", partial(self.finish, True)),
            *([Row(_("Home"), "", self.leading_to(self._home))] if self._home else []),
        ]

    @property
    def _has_room(self) -> bool:
        status = self._seat.status
        return status.view is None and bool(needs.FREE_SEAT.holds(status))

    def _seats_to_take(self) -> Iterator[Row]:
        """One of their own name comes first."""
        seats, own_name = (
            ACTIONS["take-seat"].choices(self._seat.status),
            self.profile.settings.player,
        )
        for shown in sorted(seats, key=lambda name: not is_same_name(name, own_name)):
            take = partial(self._stay_for, "take-seat", seats[shown])
            yield Row(_("Take the seat of {name}").format(name=shown), "", take)

    def _stay_for(self, action: str, words: str) -> None:
        ACTIONS[action].do(self._seat, words)
        self.finish(True)

    async def _follow_table(self) -> None:
        """The table itself says why it has sent us away."""
        session = self._seat.session
        while session.status.link is not Link.CLOSED and session.status.is_watching:
            status = session.status
            if status.terms.duplicate or status.next_terms.duplicate:  # so there is room after all
                self._stay_for("play-next", "")
                return
            await session.next_change()
            self.front_end.refresh()
        self.finish(True)


async def choose_how_to_stay(front_end: FrontEnd, session: Session, home: Flow | None) -> bool:
    """Closes the session unless they stay."""
    stays = None
    try:
        stays = await front_end.show(LatecomerForm(front_end, session, home))
    finally:
        if not stays:
            session.close()
    return bool(stays)
