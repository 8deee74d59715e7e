"""The choices and effects of actions that set up the game that is to begin."""

from collections.abc import Sequence

from cli.app.storage_limit import check_room_for_a_game
from cli.app.table.action import chosen, seats_where
from cli.app.table.state import SeatState
from cli.failure import Failure, WrongUsage
from cli.i18n import N_, _, ngettext
from cli.parsing.text import read_level, read_name, read_points
from cli.people.auto_level import AUTO, auto_level
from cli.words.head_start import tell_head_start
from cli.words.players import COLOUR_NAMES, level_called, player_names
from cli.words.terms import RULES_NAMES
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import (
    AddBot,
    ChangeTerms,
    GiveHeadStart,
    Recolour,
    Remove,
    Rename,
)
from iota_net.status import Link, Seat, Status
from iota_net.storage.people import People
from iota_net.table import events
from iota_net.text import name_key

_CHANGES = {
    "match": (N_("A match"), ChangeTerms(match=True)),
    "single": (N_("A single game"), ChangeTerms(match=False, duplicate=False)),
    "duplicate": (N_("Everyone at once"), ChangeTerms(duplicate=True)),
    "short": (N_("Short game"), ChangeTerms(short=True)),
    "full": (N_("Full game"), ChangeTerms(short=False)),
    **{rules: (name, ChangeTerms(rules=rules)) for rules, name in RULES_NAMES.items()},
}
_CHANGES_IN_RUSSIAN = dict(
    zip(
        ("матч", "одна", "дубликат", "короткая", "полная", "етта", "классика"),
        _CHANGES,
        strict=True,
    )
)


def next_players(status: Status) -> dict[str, str]:
    """Everyone who may have a seat in the game that is to begin."""
    if status.next_bots is None:
        return seats_where(lambda seat: True)(status)
    people = seats_where(lambda seat: not seat.bot)(status) | {
        name: name for name in status.waiting
    }
    return people | _next_bots(status)


def _next_bots(status: Status) -> dict[str, str]:
    bots = status.next_bots or ()
    return dict(zip(player_names(bots), (bot.name for bot in bots), strict=True))


def changes(status: Status) -> dict[str, str]:
    """Those that would make a difference."""
    terms = status.next_terms
    found = {
        _(label): word
        for word, (label, change) in _CHANGES.items()
        if change.applied_to(terms) != terms and _has_seats_for_all(change, status)
    }
    if status.view is None and not terms.duplicate:
        sizes = [size for size in terms.sizes if size >= len(status.seats)]
        found |= {_seats_label(size): str(size) for size in sizes if size != terms.capacity}
    if status.match_goes_on:  # last, and saying what it costs
        found[_("Give the match up")] = found.pop(_("A single game"))
    return found


def _has_seats_for_all(change: ChangeTerms, status: Status) -> bool:
    """After a game, some can give way instead."""
    return bool(status.view) or change.applied_to(status.terms).capacity >= len(status.seats)


def _seats_label(seats: int) -> str:
    return ngettext("{n} seat", "{n} seats", seats).format(n=seats)


def change(seat: SeatState, words: str) -> ChangeTerms:
    if words.isdecimal() and seat.status.view is None:
        return ChangeTerms(seats=int(chosen(changes(seat.status), words)))
    every = {_(label): word for word, (label, _change) in _CHANGES.items()}
    word = _CHANGES_IN_RUSSIAN.get(words.casefold().replace("ё", "е"), words)
    if not _has_seats_for_all(wanted := _CHANGES[chosen(every, word)][1], seat.status):
        raise Failure(_("A game has two to four players, bots included."))
    return wanted


def head_start(seat: SeatState, words: str) -> GiveHeadStart:
    name, _space, points = words.replace("=", " ").strip().rpartition(" ")
    if not name or name_key(words) in map(name_key, next_players(seat.status)):
        how = _("Give a name and the points, like this: ahead Anna 100")
        raise WrongUsage(f"{head_start_advice(seat, words)} {how}".lstrip())
    return GiveHeadStart(chosen(next_players(seat.status), name), read_points(points))


def head_start_advice(seat: SeatState, words: str) -> str:
    """Once a player has been named."""
    if not words:
        return ""
    status, terms = seat.status, seat.status.next_terms
    players: Sequence[Seat | Player] = status.seats
    if status.next_bots is not None:
        players = [*(each for each in status.seats if not each.bot), *status.next_bots]
    name, home = chosen(next_players(status), words), seat.games_of_the_table
    return tell_head_start(home, name, players, terms).sentence


def add_bot(seat: SeatState, words: str) -> AddBot:
    level = level_called(words) or read_level(words or "medium")
    return AddBot(_auto_level(seat), auto=True) if level == AUTO else AddBot(level)


def _auto_level(seat: SeatState) -> str:
    rules = seat.status.next_terms.rules
    return auto_level(seat.profile.records, seat.session.name, rules, seat.guide)


def rematch(seat: SeatState, _words: str) -> events.WantRematch:
    """The bots that `auto` chose give way to those that suit the player now."""
    if seat.status.link is Link.LOCAL:
        check_room_for_a_game(seat.profile)
    chosen_by_auto = [bot for bot in seat.status.next_bots or () if bot.auto]
    if chosen_by_auto and seat.status.rights.is_opener:
        level = _auto_level(seat)
        for bot in chosen_by_auto:
            if bot.exact_level != level:
                seat.session.do(Remove(bot.name), AddBot(level, auto=True))
    return events.WantRematch()


def rename(seat: SeatState, words: str) -> Rename:
    name = read_name(words)
    seat.profile.rename(name)
    return Rename(name)


def free_colours(status: Status) -> dict[str, str]:
    """A bot gives its colour up to a person."""
    taken = {each.colour for each in status.seats if not (each.mine or each.bot)}
    free = [name for number, name in enumerate(COLOUR_NAMES) if number not in taken]
    return {_(name): name for name in free or COLOUR_NAMES}


def recolour(seat: SeatState, words: str) -> Recolour:
    colour, profile = COLOUR_NAMES.index(chosen(free_colours(seat.status), words)), seat.profile
    if profile.person:
        profile.person.choose_colour(colour)
    else:
        People(profile.home).choose_colour(seat.session.name, colour)
    return Recolour(colour)
