"""What players and bots are called, and how each one is."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cli.i18n import N_, _
from cli.words.amendments import tell_wait
from engine import MIN_PLAYERS
from engine.bots.levels import LADDER, number_of
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import Whereabouts
from iota_net.status import Seat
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
_WHEREABOUTS = {
    Whereabouts.LEARNING: N_("in the tutorial"),
    Whereabouts.ELSEWHERE: N_("busy"),
    Whereabouts.ASLEEP: N_("asleep"),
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


def bot_name(name: str, level: str) -> str:
    """The second bot of a level keeps its number, whoever comes and goes."""
    number = re.fullmatch(rf"(?:level )?{level}( \d)", name)
    return level_name(level) + (number[1] if number else "")


def level_choices() -> dict[str, str]:
    """Those that most people want, by what a list calls them."""
    named = {_(_LEVEL_SUMMARIES[number_of(level) - 1]): level for level in _LEVEL_NAMES}
    return {_("auto: an even game"): "auto", **named}


def numbered_level_choices() -> dict[str, str]:
    numbered = zip(LADDER, _LEVEL_SUMMARIES, strict=True)
    return {f"{n}. {_(about)}": level for n, (level, about) in enumerate(numbered, 1)}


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
            name = free_name(bot_name(name, level) if each.bot else _("Player"), names)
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
        busy = _(_WHEREABOUTS[seat.whereabouts]) if seat.whereabouts in _WHEREABOUTS else ""
        notes = ", ".join(filter(None, [own, seat_state(seat), runs, busy, ahead]))
        yield f"{name} ({notes})" if notes else name


def tell_spectators(names: Sequence[str]) -> list[str]:
    return [_("Watching: {names}").format(names=", ".join(names))] if names else []


def tell_in_charge(names: Sequence[str]) -> list[str]:
    return [_("Running the table: {names}").format(names=", ".join(names))] if names else []
