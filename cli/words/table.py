"""The people at a table, its terms, and what happens to them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cli.i18n import N_, _, ngettext
from cli.words.amendments import NO_ROOM_FOR_A_SEAT, OUTCOMES, OWN_QUESTION_LAPSED, tell_wait
from cli.words.invocation import program
from cli.words.problems import system_reason, tell_problem
from engine import MIN_PLAYERS
from engine.bots.levels import LADDER, number_of
from iota_net.errors import Problem, TableError
from iota_net.protocol.charter import Player, Terms
from iota_net.protocol.log import Handover, Happening, Log
from iota_net.protocol.messages import Outcome, Refusal
from iota_net.status import Event, Notice, Seat
from iota_net.table.news import notice_of
from iota_net.text import free_name, is_blank

_LEVEL_NAMES = {
    "easy": N_("Easy bot"),
    "medium": N_("Medium bot"),
    "hard": N_("Hard bot"),
    "expert": N_("Expert bot"),
}
_LEVEL_SUMMARIES = (
    N_("Easy: just learning"),
    N_("a beginner"),
    N_("a keen beginner"),
    N_("a casual player"),
    N_("plays now and then"),
    N_("plays often"),
    N_("a steady player"),
    N_("a practised player"),
    N_("Medium: a strong player"),
    N_("seldom misses"),
    N_("Hard: never misses"),
    N_("Expert: thinks ahead"),
)
RULES_NAMES = {"yotta": N_("Yotta rules"), "classic": N_("Classic rules")}
RULES_SUMMARIES = {
    "yotta": N_("Lay each card beside any other. Each scores as it lands, so order matters."),
    "classic": N_("As in the box: a turn's cards go in one line, and a chain doubles the turn."),
}
_EVENTS = {
    Event.CHAT: "{who}: {text}",
    Event.JOINED: N_("{who} joins the table."),
    Event.WATCHING: N_("{who} is watching."),
    Event.LEFT: N_("{who} leaves the table."),
    Event.AWAY: N_("{who} is away. The seat waits."),
    Event.RETURNED: N_("{who} is here."),
    Event.COVERED: N_("A bot plays for {who} until they return."),
    Event.HINTED: N_("{who} takes a hint."),
    Event.WANTS_REMATCH: N_("{who} wants a rematch."),
    Event.WANTS_NEXT: N_("{who} will play the next game, if there is a seat."),
    Event.RENAMED: N_("{who} is now called {text}."),
    Event.TOOK_BACK: N_("{who} takes back a turn."),
    Event.TOOK_SEAT: N_("{who} takes the seat of {text}."),
    Event.TOOK_BOTS_SEAT: N_("{who} takes the seat of a bot ({text})."),
    Event.LOST_SEAT: N_("{who} has taken your seat, so you are watching. You can ask for it back."),
    Event.RESIGNED: N_("{who} resigns. A bot plays the seat out, and it cannot win."),
    Event.HEAD_START: N_("Head start for {who}: {text}."),
    Event.HEAD_START_WAITS: N_("A head start waits for whoever joins under the name {who}."),
    Event.HEAD_START_UNUSED: N_("Nobody here is called {who}, so that head start was not given."),
    Event.CHANGED: N_("The game has been changed."),
    Event.HOST_LOST: N_("The host is not answering. Looking for the table..."),
    Event.BAD_HOST: N_("The host sent something that breaks the rules, so we have left it."),
    Event.NEW_HOST: N_("{who} is now the host."),
    Event.IN_CHARGE: N_("{who} can now run the table."),
    Event.OUT_OF_CHARGE: N_("{who} no longer runs the table."),
    Event.READMITTED: N_("{who} may come back to the table."),
    Event.OLDER_PROGRAM: N_("Someone cannot sit here: their Iota is older, and they must upgrade."),
    Event.NEWER_PROGRAM: N_("Someone cannot sit here: their Iota is newer, and you must upgrade."),
    Event.TIME_UP: N_("Your time ran out, so you passed."),
    Event.OVERTAKEN: N_("A bot had already played that turn for you, so your move was not used."),
    Event.FORKED: N_(
        "The game went on differently while you were apart, and the others' version stands. "
        "Yours is kept: {iota} replay {text}"
    ),
    Event.SAVE_FAILED: N_(
        "The game cannot be saved here ({text}). It goes on, and is saved once it can be."
    ),
    Event.NEW_KEY: N_("Your key was damaged, so a new one was made. The old one is kept as {text}"),
    Event.REMOVED: N_("You have been removed from the table."),
    Event.REPLACED: N_("Another program with your key has taken your seat."),
    Event.LEFT_OUT: N_(
        "The table has gone on without you. "
        "Join it as you did before, to watch or to wait for a seat."
    ),
    Event.TABLE_CLOSED: N_("The host has closed the table."),
}
_REFUSALS: dict[str, str] = {
    Refusal.TOO_FAST: N_("That was too fast, so it was not sent. Wait a moment."),
    Refusal.NOT_AWAY: N_("That player is here, so no bot is needed."),
    Refusal.NOT_IN_CHARGE: N_("You no longer run the table, so that was not done."),
    Refusal.NO_HINTS: N_("Hints are off at this table."),
}


def level_name(level: str) -> str:
    return _(_LEVEL_NAMES[level]) if level in _LEVEL_NAMES else _("Level {n} bot").format(n=level)


def level_called(words: str) -> str | None:
    """The level that is shown under these words, such as `Easy bot`, or under part of them."""
    wanted = set(re.findall(r"\w+", words.casefold()))
    found = [
        each for each in LADDER if wanted <= {*re.findall(r"\w+", level_name(each).casefold())}
    ]
    return found[0] if len(found) == 1 else None


def _bot_name(name: str, level: str) -> str:
    """The second bot of a level keeps its number, whoever comes and goes."""
    number = re.fullmatch(rf"(?:level )?{level}( \d)", name)
    return level_name(level) + (number[1] if number else "")


def level_choices() -> dict[str, str]:
    """Every level, by what a list calls it."""
    numbered = zip(LADDER, _LEVEL_SUMMARIES, strict=True)
    listed = {f"{n}. {_(about)}": level for n, (level, about) in enumerate(numbered, 1)}
    return {_("auto: an even game"): "auto", **listed}


def tell_auto(level: str) -> str:
    return _("For an even game, auto chose level {n} of 12.").format(n=number_of(level))


def tell_auto_choice(seats: Sequence[Seat]) -> list[str]:
    return [tell_auto(seat.bot) for seat in seats if seat.auto][:1]


def player_names(players: Iterable[Seat | Player]) -> list[str]:
    """All different, and none blank. A person keeps their name before a bot does."""
    players = list(players)
    names = [each.name for each in players if not each.bot]
    shown = []
    for each in players:
        name, level = each.name, each.exact_level if isinstance(each, Player) else each.bot
        if each.bot or is_blank(name):
            name = free_name(_bot_name(name, level) if each.bot else _("Player"), names)
            names.append(name)
        shown.append(name)
    return shown


def short_name(name: str, level: str) -> str:
    """A bot's is its level's number, which would be the first thing to be cut."""
    return _("Bot {n}").format(n=number_of(level)) if level else name


def tell_rematch_wait(seats: Sequence[Seat]) -> str:
    named = zip(player_names(seats), seats, strict=True)
    awaited = [n for n, s in named if not (s.bot or s.left or s.resigned or s.wants_rematch)]
    has_company = sum(not seat.left for seat in seats) >= MIN_PLAYERS
    return _("Everyone is ready.") if has_company and not awaited else tell_wait(awaited)


def seat_state(seat: Seat) -> str:
    if seat.resigned:
        return _("resigned")
    if seat.covered:
        return _("bot plays")
    if not seat.present:
        return _("left") if seat.left else _("away")
    return _("host") if seat.hosting else ""


def tell_seats(seats: Sequence[Seat], *, marks_own: bool = False) -> Iterator[str]:
    for name, seat in zip(player_names(seats), seats, strict=True):
        ahead = _("head start {n}").format(n=seat.head_start) if seat.head_start else ""
        own = _("you") if seat.mine and marks_own else ""
        runs = _("runs the table") if seat.in_charge and not seat.hosting else ""
        notes = ", ".join(filter(None, [own, seat_state(seat), runs, ahead]))
        yield f"{name} ({notes})" if notes else name


def tell_notice(notice: Notice, seats: Sequence[Seat] = (), *, is_remote: bool = False) -> str:
    event, who, text = notice.event, notice.who, notice.text
    match event:
        case Event.FORKED if is_remote:
            return _(
                "The game went on differently while you were apart, and the others' version stands."
            )
        case Event.NEW_KEY if is_remote:
            text = "…"
        case Event.REFUSED:
            return _(_REFUSALS.get(text, N_("The host did not accept that move.")))
        case Event.NO_PERMISSION:
            return tell_problem(TableError(Problem.NO_PERMISSION))
        case Event.NOT_GRANTED if text == Outcome.LAPSED:
            return _(OWN_QUESTION_LAPSED)
        case Event.NOT_GRANTED if text == Outcome.TOO_MANY and not any(s.mine for s in seats):
            return _(NO_ROOM_FOR_A_SEAT)
        case Event.NOT_GRANTED | Event.TABLE_SAID:
            return _(OUTCOMES[text]).format(who=who)
        case Event.JOINED | Event.LEFT if text and all(seat.name != who for seat in seats):
            who = _bot_name(who, text)
        case Event.TOOK_BOTS_SEAT:
            text = level_name(text)
        case Event.TOOK_SEAT if who == text:
            return _("{who} now plays from another computer.").format(who=who)
        case Event.SAVE_FAILED:
            text = system_reason(text)
    sentence = _EVENTS[event]
    if event is Event.RESIGNED and _still_playing(seats) < MIN_PLAYERS:
        sentence = N_("{who} resigns.")  # and that is the end
    shown = dict(zip((seat.name for seat in seats), player_names(seats), strict=True))
    return _(sentence).format(who=shown.get(who, who), text=text, iota=program())


def tell_happening(happening: Happening) -> str:
    player = happening.player
    return tell_notice(notice_of(happening), [Seat(player.name, player.exact_level)])


def tell_handover(handover: Handover) -> str:
    old, new = handover.old, handover.new
    event = Event.TOOK_BOTS_SEAT if old.bot else Event.TOOK_SEAT
    return tell_notice(Notice(event, new.name, old.exact_level or old.name))


def tell_outcome(log: Log | None) -> list[str]:
    """What the final scores do not say by themselves."""
    happenings = log.happenings if log else ()
    return [tell_happening(each) for each in happenings if not each.taken_back]


def tell_terms(terms: Terms) -> list[str]:
    lines = [f"{_(RULES_NAMES[terms.rules])}. {_(RULES_SUMMARIES[terms.rules])}"]
    if terms.match:
        lines.append(_("A match: one game for each seat, and the highest total wins."))
    if terms.short:
        lines.append(_("A short game, with half of the deck."))
    if terms.turn_time:
        lines.append(_("Time for a turn: {time}.").format(time=seconds(terms.turn_time)))
    if terms.cover_after:
        wait = seconds(terms.cover_after)
        lines.append(_("A bot steps in for anyone who is away for: {time}.").format(time=wait))
    if not terms.hints:
        lines.append(_("Hints are off at this table."))
    if not terms.undo:
        lines.append(_("Turns cannot be taken back at this table."))
    if terms.chosen_deal:
        lines.append(_("The host chose the deal."))
    return lines


def tell_spectators(names: Sequence[str]) -> list[str]:
    return [_("Watching: {names}").format(names=", ".join(names))] if names else []


def tell_in_charge(names: Sequence[str]) -> list[str]:
    return [_("Running the table: {names}").format(names=", ".join(names))] if names else []


def tell_start(terms: Terms, in_charge: bool) -> str:
    if terms.seats:
        return _("The game starts when {n} seats are taken.").format(n=terms.seats)
    return _("Start when everyone is here.") if in_charge else _("The host will start the game.")


def firewall_note() -> str:
    return _(
        "If a firewall asks, allow Python: any player may have to take over as the host. "
        "On Windows, the network must be Private, not Public."
    )


def seconds(time: float) -> str:
    return ngettext("{n} second", "{n} seconds", round(time)).format(n=f"{time:g}")


def _still_playing(seats: Sequence[Seat]) -> int:
    return sum(not seat.resigned for seat in seats)
