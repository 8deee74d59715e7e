"""What a player can do at a table: when it is allowed, why not otherwise, and doing it.

The screen and plain mode both ask here, and only choose the keys and the words.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cli.context import Context
from cli.failure import WrongUsage
from cli.i18n import _
from cli.parsing.text import QUOTES, excerpt, read_chat, read_level, read_name, read_points, tidy
from cli.seat import needs
from cli.seat.needs import Need
from cli.skill.auto_level import AUTO, resolve
from cli.words.table import level_called, level_choices, player_names
from engine import Draft
from engine.search import best_turns
from iota_net.background import in_background
from iota_net.protocol.messages import Answer, Cover, Hint, Rename, Say
from iota_net.session import Session
from iota_net.status import Seat, Status
from iota_net.table import events


class Act(NamedTuple):
    needs: tuple[Need, ...] = ()
    event: "Callable[[Actions, str], events.Input] | None" = None
    """What the table is told, given the player's words. It may raise `WrongUsage`."""
    choices: Callable[[Status], dict[str, str]] = lambda status: {}
    """What the table calls each, by the name that is shown."""


class Actions:
    """With `has_curtain`, a shared keyboard hides each hand until its player is there."""

    def __init__(self, session: Session, context: Context, *, has_curtain: bool) -> None:
        self.session, self.context, self._has_curtain = session, context, has_curtain
        self._lifted_at = ""

    @property
    def status(self) -> Status:
        return self.session.status

    def unmet(self, act: Act) -> Need | None:
        return next((need for need in act.needs if not need.holds(self.status)), None)

    def allows(self, act: Act) -> bool:
        return self.unmet(act) is None

    def why_not(self, act: Act) -> str:
        need, seats = self.unmet(act), self.status.seats
        outdated = [seat for seat in seats if seat.is_outdated]
        outdated = [
            seat for seat in outdated if seat.hosting
        ] or outdated  # it hides the others' age
        return _(need.otherwise).format(names=", ".join(s.name for s in outdated)) if need else ""

    def do(self, act: Act, words: str = "") -> str:
        """Why not, or else nothing."""
        try:
            if act.event and self.allows(act):
                self.session.do(act.event(self, words))
                return ""
        except WrongUsage as error:
            return str(error)
        return self.why_not(act)

    def chosen(self, act: Act, words: str) -> str:
        """What the table calls the choice that the words name. Raises `WrongUsage`."""
        choices, wanted = act.choices(self.status), tidy(words).strip(QUOTES).casefold()
        for names in (choices.values(), choices):
            for name, own in zip(names, choices.values(), strict=True):
                if name.casefold() == wanted:
                    return own
        unknown = _('"{word}" cannot be chosen.').format(word=excerpt(words)) if wanted else ""
        advice = _("Name one of these: {names}.").format(names=", ".join(choices))
        raise WrongUsage(f"{unknown} {advice}".lstrip())

    def seat_of(self, act: Act, words: str) -> int:
        return [seat.name for seat in self.status.seats].index(self.chosen(act, words))

    async def hint(self) -> Draft | None:
        """The best turn, if a card can be laid. The others are told."""
        status = self.status
        assert status.view is not None, "a hint is allowed only in a game"
        self.session.do(Hint())
        position = status.view.position
        return next(iter(await in_background(lambda: best_turns(position))), None)

    @property
    def cover_warning(self) -> str:
        if not self.status.is_alone:
            return ""
        return _("If it is you who are offline, what they play meanwhile may undo your game.")

    @property
    def is_curtained(self) -> bool:
        status = self.status
        is_private = self._has_curtain and status.shares_keyboard and not status.is_over
        return is_private and self._lifted_at != status.digest

    def lift_curtain(self) -> None:
        self._lifted_at = self.status.digest


def _seats(wanted: Callable[[Seat], object]) -> Callable[[Status], dict[str, str]]:
    def choices(status: Status) -> dict[str, str]:
        named = zip(player_names(status.seats), status.seats, strict=True)
        return {shown: seat.name for shown, seat in named if wanted(seat)}

    return choices


def _removable(status: Status) -> dict[str, str]:
    bots = status.next_bots or ()
    found = dict(zip(player_names(bots), (bot.name for bot in bots), strict=True))
    found |= {} if status.view else _seats(lambda seat: not seat.mine)(status)
    return found | {name: name for name in status.spectators}


def _answer(actions: Actions, words: str) -> Answer:
    assert actions.status.question is not None, "only a question can be answered"
    return Answer(actions.status.question.number, yes=words == "yes")


def _head_start(actions: Actions, words: str) -> events.GiveHeadStart:
    name, _space, points = words.replace("=", " ").strip().rpartition(" ")
    if not name:
        raise WrongUsage(_("Give a name and the points, like this: ahead Anna 100"))
    return events.GiveHeadStart(actions.chosen(HEAD_START, name), read_points(points))


def _add_bot(actions: Actions, words: str) -> events.AddBot:
    level, session = level_called(words) or read_level(words or "medium"), actions.session
    if level == AUTO:
        level = _auto_level(actions)
        session.bots = replace(session.bots, auto=(*session.bots.auto, level))
    return events.AddBot(level)


def _auto_level(actions: Actions) -> str:
    rules = actions.status.terms.rules
    return resolve([AUTO], actions.context.home, actions.session.name, rules)[0]


def _rematch(actions: Actions, _words: str) -> events.WantRematch:
    """The bots that `auto` chose give way to those that suit the player now."""
    session, status = actions.session, actions.status
    if session.bots.auto and status.in_charge:
        level, waiting, chosen = _auto_level(actions), list(session.bots.auto), list[str]()
        for bot in status.next_bots or ():
            if bot.exact_level in waiting:
                waiting.remove(bot.exact_level)
                chosen.append(level)
                if bot.exact_level != level:
                    session.do(events.Remove(bot.name), events.AddBot(level))
        session.bots = replace(session.bots, auto=tuple(chosen))
    return events.WantRematch()


def _rename(actions: Actions, words: str) -> Rename:
    actions.context.settings_file.change(name=(name := read_name(words)))
    return Rename(name)


def _take(actions: Actions, words: str) -> events.AskForSeat:
    return events.AskForSeat(actions.seat_of(TAKE_SEAT, words), actions.context.settings.name)


_coverable = _seats(lambda seat: not (seat.present or seat.covered or seat.resigned))
_takeable = _seats(lambda s: not s.resigned and (s.bot or s.was_mine or not s.present))
_IN_PLAY = (needs.STARTED, needs.UNFINISHED, needs.SEATED, needs.NO_MOVE_ON_ITS_WAY)

ANY_TIME = Act()
SEE_BOARD = Act((needs.STARTED, needs.SEATED, needs.NO_MOVE_ON_ITS_WAY))
SEE_HAND = Act((*SEE_BOARD.needs, needs.HAND_IS_MINE))
MOVE = Act((*_IN_PLAY, needs.MY_TURN))
HINT = Act((*MOVE.needs, needs.HINTS))
SAY = Act((needs.HOST,), lambda a, text: Say(read_chat(text)))
COVER: Act = Act(
    (*_IN_PLAY, needs.PLAYER, needs.HOST, Need(_coverable, needs.NOBODY_AWAY)),
    lambda a, name: Cover(a.seat_of(COVER, name)),
    _coverable,
)
UNDO = Act(
    (*_IN_PLAY, needs.PLAYER, needs.UNDO, needs.ALL_CURRENT, needs.NOT_ASKING),
    lambda a, _words: events.AskToTakeBack(),
)
RESIGN = Act(
    (*_IN_PLAY, needs.PLAYER, needs.ALL_CURRENT, needs.HAND_IS_MINE),
    lambda a, _words: events.WantToResign(),
)
ANSWER = Act((needs.QUESTION,), _answer)
TAKE_SEAT = Act(
    (
        needs.NOT_RESIGNED,
        needs.SPECTATOR,
        *_IN_PLAY,
        needs.PRESENT_CURRENT,
        needs.NOT_ASKING,
        Need(_takeable, needs.NO_SEAT_TO_TAKE),
    ),
    _take,
    _takeable,
)
NEXT_GAME = Act((needs.ONLOOKER, needs.HOST_CURRENT), lambda a, _words: events.WantNextGame())
RENAME = Act((needs.LOBBY, needs.PLAYER, needs.HOST, needs.HOST_CURRENT), _rename)
HEAD_START = Act((needs.IN_CHARGE, needs.LOBBY, needs.ALL_CURRENT), _head_start, _seats(bool))
REMOVE: Act = Act(
    (needs.IN_CHARGE, Need(_removable, needs.NOBODY_TO_REMOVE)),
    lambda a, name: events.Remove(a.chosen(REMOVE, name)),
    _removable,
)
ADD_BOT: Act = Act(
    (needs.IN_CHARGE, needs.FREE_SEAT),
    _add_bot,
    lambda status: level_choices(),
)
START = Act(
    (needs.IN_CHARGE, needs.BETWEEN_GAMES, needs.TWO_PLAYERS), lambda a, _words: events.Start()
)
REMATCH = Act((needs.STARTED, needs.FINISHED, needs.HAS_PLAYED), _rematch)
