"""The choices and effects of actions on the guide: one's own, and the table's limit."""

from cli.app.table.action import chosen
from cli.app.table.state import News, SeatState
from cli.failure import Failure, WrongUsage
from cli.i18n import _
from cli.parsing.text import read_guide
from cli.words.guides import guide_names, guide_summary, played_with, tell_most_allowed
from iota_net.protocol.guides import Guide
from iota_net.protocol.messages import LiftGuideLimit, LimitGuide
from iota_net.status import Status
from iota_net.table.events import ChooseGuide


def allowed(status: Status) -> dict[str, str]:
    return {guide_summary(each): each for each in Guide if each.is_within(status.most_guide)}


def advice(seat: SeatState, _words: str) -> str:
    own = seat.status.own_seat
    now = _("You now play {text}.").format(text=played_with(seat.guide))
    if own and seat.status.shares_keyboard:
        now = _("{who} now plays {text}.").format(who=own.name, text=played_with(seat.guide))
    most = seat.status.most_guide
    return now if most is Guide.POINTS else f"{now} {tell_most_allowed(most)}"


def choose(seat: SeatState, words: str) -> None:
    """At a shared keyboard it is for whoever moves next, and the setting stays as it is."""
    status = seat.status
    if not words:
        raise WrongUsage(f"{advice(seat, '')} {_name_a_guide(status.most_guide)}")
    if not (guide := read_guide(words)).is_within(status.most_guide):
        raise Failure(tell_most_allowed(status.most_guide))
    if status.shares_keyboard and status.own_seat:
        seat.session.do(ChooseGuide(guide, status.own_seat.name))
    else:
        seat.profile.choose_guide(guide)
        seat.session.do(ChooseGuide(guide))
    seat.changed([News(advice(seat, ""), is_urgent=False)])


def limits(status: Status) -> dict[str, str]:
    return {guide_summary(each): each for each in Guide}


def limit(seat: SeatState, words: str) -> LimitGuide:
    if not words:
        raise WrongUsage(f"{tell_most_allowed(seat.status.guide_limit.most)} {_name_a_guide()}")
    return LimitGuide(read_guide(words))


def limited(status: Status) -> dict[str, str]:
    limit = status.guide_limit
    people = [*(each.name for each in status.seats if not each.bot), *status.waiting]
    return {name: name for name in people if limit.most_for(name) is not Guide.POINTS}


def lifted(status: Status) -> dict[str, str]:
    return {name: name for name in status.guide_limit.lifted}


def lift(seat: SeatState, words: str) -> LiftGuideLimit:
    return LiftGuideLimit(chosen(limited(seat.status), words))


def restore(seat: SeatState, words: str) -> LiftGuideLimit:
    return LiftGuideLimit(chosen(lifted(seat.status), words), is_lifted=False)


def _name_a_guide(most: Guide = Guide.POINTS) -> str:
    names = (name for guide, name in guide_names().items() if guide.is_within(most))
    return _("Name one of these: {names}.").format(names=", ".join(names))
