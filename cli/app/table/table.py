"""A table as an activity: it takes up offers, and calls its player back when they are needed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from cli.app.front_end import Activity, Flow, FrontEnd
from cli.app.offers import Offer
from cli.app.popups import Choice, Prompt, Sheet
from cli.app.practice.tutorial import Tutorial
from cli.app.table import needs
from cli.app.table.action import Action, Detour
from cli.app.table.actions import ACTIONS
from cli.app.table.last_table import TableKeeper
from cli.app.table.leaving import parting_words
from cli.app.table.model import SeatModel, seated
from cli.app.table.state import News
from cli.app.table.view import SeatView
from cli.app.turn import TurnBuilder
from cli.app.waiting import Waiting
from cli.app.ways_in import Way
from cli.failure import Failure
from cli.i18n import _
from cli.words.text import Text
from iota_net.protocol.messages import Whereabouts
from iota_net.session import Session
from iota_net.table.events import NoteWhereabouts


class Table(Activity[None]):
    """Raises `Failure` if the table sends the player away."""

    def __init__(self, front_end: FrontEnd, seat: SeatModel) -> None:
        super().__init__(front_end)
        self.seat = seat
        self.on_news: Callable[[list[News]], None] = lambda news: None
        """Called whenever the view may have changed, even while the table is covered."""
        self.on_done: Callable[[str, SeatView], None] = lambda action, before: None
        """Called with an action's id, and the view from before it."""
        self._keeper = TableKeeper(seat)
        self._view: tuple[SeatView, SeatView] | None = None
        self._need, self._detour, self._whereabouts = _need_for(seat), "", Whereabouts.TABLE

    @property
    def view(self) -> SeatView:
        """The seat's, with offers that can be taken."""
        view = self.seat.view
        if self._view is None or self._view[0] is not view:
            self._view = view, replace(view, offers=tuple(map(self._takeable, view.offers)))
        return self._view[1]

    @property
    def turn(self) -> TurnBuilder | None:
        return self.seat.turn if self.view.play else None

    @property
    def is_in_front(self) -> bool:
        return self.front_end.current is self

    @property
    def needs_player(self) -> bool:
        return bool(self.seat.view.call) and self.seat.view.is_on_network

    def begin(self) -> None:
        self.seat.on_change = self._update
        self.beside(self.seat.follow())

    def follow_player(self) -> None:
        self.seat.follow_settings()
        current = self.front_end.current
        if self.front_end.is_asleep:
            whereabouts = Whereabouts.ASLEEP
        elif isinstance(current, Tutorial):
            whereabouts = Whereabouts.LEARNING
        else:
            whereabouts = Whereabouts.ELSEWHERE if self.is_covered else Whereabouts.TABLE
        if whereabouts is not self._whereabouts:
            self._whereabouts = whereabouts
            self.seat.session.do(NoteWhereabouts(whereabouts))

    def obey(self, action_id: str, words: str) -> None:
        """With all the words that it needs, after any confirmation. Raises `Failure`."""
        action = ACTIONS[action_id]
        self._check(action.needs)
        do = partial(self._do, action, words)
        if asked := self.seat.confirmation(action.id):
            instead = next((each for each in self.view.offers if each.id == action.instead), None)
            stands = partial(self._allows, action)
            self.front_end.confirm(replace(asked, confirm=do, instead=instead, stands=stands))
        else:
            do()

    def _takeable(self, offer: Offer) -> Offer:
        return replace(offer, take=partial(self._take, ACTIONS[offer.id]))

    def _take(self, action: Action, words: str) -> None:
        """Without words, asks for whatever the action needs: a choice, and then a line of text."""
        if words:
            self.obey(action.id, words)
        elif choices := self.seat.choices(action.id):
            self._check(action.needs)
            self._offer_choices(action, choices, action.more_choices)
        else:
            self._go_on(action, "")

    def _offer_choices(
        self,
        action: Action,
        choices: Mapping[str, str],
        more: tuple[str, Callable[[], dict[str, str]]] | None = None,
    ) -> None:
        options = {shown: partial(self._go_on, action, own) for shown, own in choices.items()}
        if more:
            options[_(more[0])] = partial(self._offer_choices, action, more[1]())
        text = (Text(advice),) if (advice := self.seat.advice(action.id)) else ()
        listed = set(self.seat.choices(action.id).values())

        def stands() -> bool:
            return self._allows(action) and listed <= set(self.seat.choices(action.id).values())

        now, owns = action.in_force(self.seat), [*choices.values()]
        looks = {now: "key"} if now else action.choice_styles
        at = owns.index(now) if now and now in owns else 0
        styles = {shown: looks[own] for shown, own in choices.items() if own in looks}
        choice = Choice(_(action.heading), options, text, at, styles=styles, stands=stands)
        self.front_end.choose(choice)

    def _go_on(self, action: Action, chosen: str) -> None:
        def accept(typed: str) -> None:
            if typed.strip():
                self.obey(action.id, f"{chosen} {typed}".lstrip())

        if not action.prompt:
            self.obey(action.id, chosen)
            return
        self._check(action.needs_to_be_offered)
        prompt = Prompt(
            label=_(action.prompt),
            accept=accept,
            heading=f"{_(action.heading or action.label)} {chosen}".strip(),
            advice=self.seat.advice(action.id, chosen),
            stands=lambda: not needs.unmet(action.needs_to_be_offered, self.seat.status),
        )
        self.front_end.ask(prompt)

    def _check(self, wanted: tuple[needs.Need, ...]) -> None:
        if why_not := needs.why_not(wanted, self.seat.status):
            raise Failure(why_not)

    def _allows(self, action: Action) -> bool:
        return not self.seat.why_not(action.id)

    def _do(self, action: Action, words: str) -> None:
        before = self.view
        match self.seat.do(action.id, words):
            case Sheet() as sheet:
                self.front_end.read(sheet)
            case Detour(name, _flow) if self.is_covered and name == self._detour:
                self.front_end.go_back()
            case Detour(name, flow):
                self._detour = name
                self.cover_with(flow)
        self.on_done(action.id, before)
        self._update([])

    def _update(self, news: list[News]) -> None:
        if not self.is_finished:  # when the ways in are shut, that is no choice of the host's
            news = [*news, *self._keeper.note()]
        before, self._need = self._need, _need_for(self.seat)
        sheets = [each.sheet for each in news if each.sheet]
        if (sheets or self._need not in ("", before)) and self.is_covered and not self.is_in_front:
            self.front_end.call_back(self)
            if self.is_in_front:
                self.front_end.tell(Text(_("You are needed at the table."), "title"))
        self.on_news([each for each in news if not each.sheet])
        for sheet in sheets:
            self.front_end.read(sheet)
        if self.seat.has_quit:
            self.finish()
        self.front_end.refresh()


def _need_for(seat: SeatModel) -> str:
    """Empty unless the player should look at the table, and different for each new reason."""
    status = seat.status
    if status.is_over and not (status.match_goes_on or seat.view.is_asked):
        return ""  # nobody is bound to play a rematch
    if seat.view.call:
        return seat.view.call
    if status.view is None:
        is_full = len(status.seats) >= status.terms.capacity
        if status.is_crowded and status.in_charge:
            return "a crowded lobby"
        return "a full lobby" if is_full and status.in_charge and not status.is_watching else ""
    if status.is_watching or status.has_resigned or status.is_over:
        return ""
    has_played = status.round or any(turn.seat == status.view.seat for turn in status.view.turns)
    return "" if has_played else f"the deal of {status.game_id}"


async def sit_at(
    front_end: FrontEnd,
    session: Session,
    ways: Mapping[Way, int | None] = {},
    *,
    is_repeat: bool = False,
    home: Flow | None = None,
) -> None:
    """Closes the session at the end. Raises `Failure` if the table sends us away."""
    has_curtain = front_end.can_ask and not session.bots.autoplay
    seat = SeatModel(session, front_end.profile, has_curtain=has_curtain)
    seat.home = home
    if isinstance(below := front_end.lowest, Table):
        seat.go_to_the_table = partial(front_end.call_back, below)
    try:
        async with seated(seat, ways, is_repeat=is_repeat):
            await front_end.show(Table(front_end, seat))
            if seat.why_linger:
                await Waiting[None](front_end, seat.why_linger, is_news=True).until(
                    session.linger()
                )
    finally:
        session.do(NoteWhereabouts(Whereabouts.TABLE))  # for a terminal that shares the session
        front_end.say_at_exit(parting_words(seat))
