"""What an action is: when it is offered, why it may be refused, and what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cli.app.front_end import Flow
from cli.app.offers import Group, Offer
from cli.app.popups import Confirmation, Sheet
from cli.app.table.needs import Need, unmet, why_not
from cli.app.table.state import SeatState
from cli.failure import Failure, WrongUsage
from cli.i18n import _
from cli.parsing.text import QUOTES, excerpt, tidy
from cli.words.players import player_names
from iota_net.status import Seat, Status
from iota_net.table.events import Input
from iota_net.text import name_key


class Detour(NamedTuple):
    """A flow that covers the table for a while."""

    name: str
    """If the player was called back from one of the same name, they go back to it instead."""
    flow: Flow


@dataclass(frozen=True, kw_only=True)
class Action:
    id: str
    label: str
    words: str = ""
    """Typed, each of them calls it. They are set apart by spaces."""
    usage: str = ""
    """Its line in the list of those words."""
    group: Group = Group.TABLE
    needs: tuple[Need, ...] = ()
    effect: Callable[[SeatState, str], Input | Sheet | Detour | None]
    """Given the player's words: what the table is told, or they are shown. May raise `Failure`."""
    offered: Callable[[SeatState], object] = lambda seat: True
    """What else must hold for it to be offered. It can be typed all the same."""
    offered_from: tuple[Need, ...] | None = None
    """Fewer needs, for one that should be offered so that its refusal can be read."""
    prominent: Callable[[SeatState], object] = lambda seat: True
    is_leading: bool = False
    is_often_wanted: bool = False
    is_final: bool = False
    is_for_waiting: bool = False
    heading: str = ""
    choices: Callable[[Status], dict[str, str]] = lambda status: {}
    """What the table calls each, by the name that is shown."""
    in_force: Callable[[SeatState], str] = lambda seat: ""
    """Which of them holds now, if one does."""
    choice_styles: Mapping[str, str] = field(default_factory=dict)
    """For those that have a look of their own, by what the table calls them."""
    more_choices: tuple[str, Callable[[], dict[str, str]]] | None = None
    """Those that few people want, and the label of the choice that leads to them."""
    prompt: str = ""
    advice: Callable[[SeatState, str], str] = lambda seat, words: ""
    """To read before choosing or typing, given the words so far."""
    confirmation: Callable[[SeatState], Confirmation | None] = lambda seat: None
    instead: str = ""
    """The id of an action that the confirmation offers too."""

    def offer(self, seat: SeatState) -> Offer | None:
        """`Table` gives it its `take`."""
        if unmet(self.needs_to_be_offered, seat.status) or not self.offered(seat):
            return None
        return Offer(
            id=self.id,
            label=_(self.label),
            words=self.words,
            group=self.group,
            is_prominent=bool(self.prominent(seat)),
            is_leading=self.is_leading,
            is_often_wanted=self.is_often_wanted,
            is_final=self.is_final,
            is_for_waiting=self.is_for_waiting,
        )

    @property
    def needs_to_be_offered(self) -> tuple[Need, ...]:
        return self.needs if self.offered_from is None else self.offered_from

    def do(self, seat: SeatState, words: str = "") -> Sheet | Detour | None:
        """Raises `Failure` with the reason why not."""
        if refusal := why_not(self.needs, seat.status):
            raise Failure(refusal)
        outcome = self.effect(seat, words)
        if outcome is None or isinstance(outcome, Sheet | Detour):
            return outcome
        seat.session.do(outcome)
        return None


def seats_where(is_wanted: Callable[[Seat], object]) -> Callable[[Status], dict[str, str]]:
    """As the choices of an action."""

    def choices(status: Status) -> dict[str, str]:
        named = zip(player_names(status.seats), status.seats, strict=True)
        return {shown: seat.name for shown, seat in named if is_wanted(seat)}

    return choices


def chosen(choices: dict[str, str], words: str) -> str:
    """What the table calls the choice that the words name. Raises `WrongUsage`."""
    wanted = name_key(tidy(words).strip(QUOTES))
    if words in choices.values():  # two names in a saved game may be alike
        return words
    for names in (choices.values(), choices):
        for name, own in zip(names, choices.values(), strict=True):
            if name_key(name.strip(QUOTES)) == wanted:
                return own
    unknown = _('"{word}" cannot be chosen.').format(word=excerpt(words)) if wanted else ""
    advice = _("Name one of these: {names}.").format(names=", ".join(choices))
    raise WrongUsage(f"{unknown} {advice}".lstrip())
