"""What players and bots are called, and how each one is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, zip_longest

from cli.i18n import N_, _
from cli.words.amendments import tell_wait
from engine.bots.levels import LADDER, number_of
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import Whereabouts
from iota_net.status import Seat, Status
from iota_net.text import characters, free_name, is_blank, name_key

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
COLOUR_NAMES = (
    N_("teal"),
    N_("orange"),
    N_("purple"),
    N_("pink"),
    N_("green"),
    N_("blue"),
    N_("red"),
    N_("lime"),
)
"""Of players, by number."""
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
    number = re.fullmatch(rf"(?:level )?{level}( \d\d?)", name)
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
    """A bot's has its level's number and any of its own, which would be the first to be cut."""
    if not level:
        return name
    short, own = _("Bot {n}").format(n=number_of(level)), name.removeprefix(level_name(level))
    return _("{bot} #{n}").format(bot=short, n=own.strip()) if own else short


def initials(names: Sequence[str]) -> list[str]:
    """All different: where first letters are alike, each gets a later one, or else a number."""
    spelt = [characters(name) for name in names]
    spelt = [[first, *filter(str.isalnum, rest)] for first, *rest in spelt]
    found = [letters[0].upper() for letters in spelt]
    for first in set(map(name_key, found)):
        alike = [n for n, each in enumerate(found) if name_key(each) == first]
        later = zip_longest(*(spelt[n][1:] for n in alike), fillvalue="")
        distinct = (each for each in later if len({*map(name_key, each)}) == len(alike))
        for n, letter in zip(alike, next(distinct, map(str, count(1))), strict=False):
            found[n] += letter if len(alike) > 1 else ""
    return found


def awaited_seats(status: Status) -> list[Seat]:
    """For the next game. A match goes on without those who have resigned it, or are covered."""
    undecided = (s for s in status.seats if not (s.bot or s.left or s.wants_rematch))
    if status.waits_for_no_sleeper:
        return [each for each in undecided if each.is_awake]
    return [s for s in undecided if not (status.match_goes_on and (s.resigned or s.covered))]


def tell_rematch_wait(status: Status) -> str:
    awaited = [seat.name for seat in awaited_seats(status)]
    has_company = sum(not seat.left for seat in status.seats) >= status.next_terms.sizes[0]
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
