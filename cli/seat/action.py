"""What an action is: when it is offered, why it may be refused, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from cli.failure import Failure, WrongUsage
from cli.i18n import _
from cli.parsing.text import QUOTES, excerpt, tidy
from cli.seat.needs import Need, unmet, why_not
from cli.seat.state import SeatState
from cli.seat.view import Confirmation, Group, Offer, Sheet
from iota_net.status import Status
from iota_net.table.events import Input
from iota_net.text import name_key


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
    effect: Callable[[SeatState, str], Input | Sheet | None]
    """Given the player's words: what the table is told, or they are shown. May raise `Failure`."""
    offered: Callable[[SeatState], object] = lambda seat: True
    """What else must hold for it to be offered. It can be typed all the same."""
    offered_from: tuple[Need, ...] | None = None
    """Fewer needs, for one that should be offered so that its refusal can be read."""
    prominent: Callable[[SeatState], object] = lambda seat: True
    heading: str = ""
    choices: Callable[[Status], dict[str, str]] = lambda status: {}
    """What the table calls each, by the name that is shown."""
    prompt: str = ""
    advice: Callable[[SeatState, str], str] = lambda seat, words: ""
    """To read before choosing or typing, given the words so far."""
    confirmation: Callable[[SeatState], Confirmation | None] = lambda seat: None

    def offer(self, seat: SeatState) -> Offer | None:
        needs = self.needs if self.offered_from is None else self.offered_from
        if unmet(needs, seat.status) or not self.offered(seat):
            return None
        return Offer(
            id=self.id,
            label=_(self.label),
            group=self.group,
            is_prominent=bool(self.prominent(seat)),
            heading=self.heading and _(self.heading),
            choices=tuple(self.choices(seat.status).items()),
            prompt=self.prompt and _(self.prompt),
        )

    def do(self, seat: SeatState, words: str = "") -> Sheet | None:
        """Raises `Failure` with the reason why not."""
        if refusal := why_not(self.needs, seat.status):
            raise Failure(refusal)
        outcome = self.effect(seat, words)
        if outcome is None or isinstance(outcome, Sheet):
            return outcome
        seat.session.do(outcome)
        return None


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
