"""Questions to the table, their outcomes, and what a game's amendments did."""

from collections.abc import Sequence

from cli.i18n import N_, _
from iota_net.limits import TIME_TO_OBJECT
from iota_net.protocol.messages import Outcome
from iota_net.status import Status
from iota_net.text import is_same_name

OUTCOMES: dict[str, str] = {
    Outcome.DECLINED: N_("{who} says no."),
    Outcome.LAPSED: N_("The question from {who} has lapsed."),
    Outcome.WITHDRAWN: N_("{who} withdraws the question."),
    Outcome.BUSY: N_("The table is answering another question: ask again after it."),
    Outcome.TOO_FAST: N_("That is too many questions: ask again in ten seconds."),
    Outcome.TOO_MANY: N_("This game has been changed too often to record more: play on."),
    Outcome.GAME_OVER: N_("The game is over."),
    Outcome.NO_UNDO: N_("Turns cannot be taken back at this table."),
    Outcome.NO_TURN: N_("You have no turn to take back."),
    Outcome.MOVED_SINCE: N_("Someone has moved since, so your turn stands."),
    Outcome.NOBODY_TO_ASK: N_("Nobody is here to agree: ask again when someone is back."),
    Outcome.NOT_FREE: N_("That seat is not free: ask for a seat in the next game."),
    Outcome.KNOCKED: N_(
        "{who} has knocked, and can watch, ask for a seat or wait for the next game."
    ),
    Outcome.OTHER_DEVICE: N_("{who} now plays on another device."),
    Outcome.BACK_BY_SSH: N_("{who} has come back by ssh."),
}
OWN_QUESTION_LAPSED = N_("Your question has lapsed: you can ask again.")
NO_ROOM_FOR_A_SEAT = N_(
    "This game has been changed too often to give you a seat: ask for one in the next game."
)


def tell_wait(names: Sequence[str]) -> str:
    if not names:
        return _("Waiting for another player.")
    return _("Waiting for an answer from: {names}.").format(names=", ".join(names))


def tell_device_question(name: str, number: int, *, is_known: bool) -> str:
    if is_known:
        sentence = _("Someone on a new device says they are {name}. It shows {number}. Is that so?")
    else:
        sentence = _("{name} is new here, on a device that shows {number}. May they come in?")
    return sentence.format(name=name, number=number)


def tell_question(status: Status, names: list[str]) -> str:
    if (question := status.question) is None:
        return ""
    if question.is_about_cover and status.seats[question.seat].mine:
        sentence = _("Shall a bot play for you? It will in {n} seconds, unless you move or refuse.")
    elif question.is_about_cover:
        sentence = _("{name} has not moved for a long time. Shall a bot play until they are back?")
    elif is_same_name(question.newcomer, names[question.seat]):
        sentence = _("{name} asks to take their own seat, from another computer.")
    elif question.newcomer:
        sentence = _("{who} asks to take the seat of {name}.")
    elif question.saw_cards:
        sentence = _("{name} asks to take back a turn, and has seen new cards.")
    else:
        sentence = _("{name} asks to take back a turn, and has seen no new cards.")
    told = sentence.format(who=question.newcomer, name=names[question.seat], n=int(TIME_TO_OBJECT))
    if question.is_agreed:
        return f"{told} {_('All agree. It is done once a person who is here is to move.')}"
    return told if question.is_for_me else f"{told} {tell_wait(question.waiting_for)}"
