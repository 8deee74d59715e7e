"""The choices and effects of those actions that take more than a line."""

from collections.abc import Callable, Sequence

from cli.failure import Failure, WrongUsage
from cli.i18n import N_, _
from cli.parsing.text import read_level, read_name, read_points
from cli.seat.action import chosen
from cli.seat.device_question import DeviceQuestion
from cli.seat.state import SeatState
from cli.seat.ways_in import Way
from cli.skill.auto_level import AUTO, resolve
from cli.words.head_start import tell_head_start
from cli.words.table import RULES_NAMES, level_called, player_names
from engine.search import best_turns
from iota_net.background import in_background
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import (
    AddBot,
    Answer,
    ChangeTerms,
    Cover,
    GiveHeadStart,
    Hint,
    Remove,
    Rename,
)
from iota_net.status import Link, Seat, Status
from iota_net.table import events
from iota_net.text import name_key
from iota_net.transport.interfaces import own_ips

_CHANGES = {
    "match": (N_("A match"), ChangeTerms(match=True)),
    "single": (N_("A single game"), ChangeTerms(match=False)),
    "short": (N_("Short game"), ChangeTerms(short=True)),
    "full": (N_("Full game"), ChangeTerms(short=False)),
    **{rules: (name, ChangeTerms(rules=rules)) for rules, name in RULES_NAMES.items()},
}
_CHANGES_IN_RUSSIAN = dict(
    zip(("матч", "одна", "короткая", "полная", "етта", "классика"), _CHANGES, strict=True)
)


def _seats(wanted: Callable[[Seat], object]) -> Callable[[Status], dict[str, str]]:
    def choices(status: Status) -> dict[str, str]:
        named = zip(player_names(status.seats), status.seats, strict=True)
        return {shown: seat.name for shown, seat in named if wanted(seat)}

    return choices


away = _seats(lambda seat: not (seat.present or seat.covered or seat.resigned))
takeable = _seats(lambda seat: seat.is_free)


def coverable(status: Status) -> dict[str, str]:
    each = away(status)
    return {_("Everyone who is away"): "", **each} if len(each) > 1 else each


def next_players(status: Status) -> dict[str, str]:
    """Everyone who may have a seat in the game that is to begin."""
    if status.next_bots is None:
        return _seats(lambda seat: True)(status)
    people = _seats(lambda seat: not seat.bot)(status) | {name: name for name in status.waiting}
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
        if change.applied_to(terms) != terms
    }
    if status.match_goes_on:  # last, and saying what it costs
        found[_("Give the match up")] = found.pop(_("A single game"))
    return found


def change(seat: SeatState, words: str) -> ChangeTerms:
    every = {_(label): word for word, (label, _change) in _CHANGES.items()}
    word = _CHANGES_IN_RUSSIAN.get(words.casefold().replace("ё", "е"), words)
    return _CHANGES[chosen(every, word)][1]


def _number_of(name: str, status: Status) -> int:
    return [seat.name for seat in status.seats].index(name)


def answer(seat: SeatState, *, yes: bool) -> Answer | None:
    question = seat.status.question
    assert question is not None, "only a question can be answered"
    if isinstance(question, DeviceQuestion):
        seat.ways_in.answer(question.number, yes=yes)
        return None
    return Answer(question.number, yes)


def show_hand(seat: SeatState, _words: str) -> None:
    seat.hand_shown_at = seat.status.digest


def hint(seat: SeatState, _words: str) -> None:
    """Lays out the best turn, and tells the others, once for each turn."""
    turn, game = seat.turn, seat.game

    async def search() -> None:
        best = await in_background(lambda: best_turns(game.position))
        if turn and turn.game == game:
            found = _("This is the best move.") if best else _("No card fits anywhere: pass.")
            turn.lay_out(best[0].steps if best else (), found)

    if seat.hinted_at != seat.status.digest:
        seat.hinted_at = seat.status.digest
        seat.session.do(Hint())
    seat.start("hint", search)


def cover(seat: SeatState, words: str) -> None:
    """With no name, for everyone who is away."""
    absent = away(seat.status)
    names = [chosen(absent, words)] if words else absent.values()
    seat.session.do(*(Cover(_number_of(name, seat.status)) for name in names))


def cover_advice(seat: SeatState, _words: str) -> str:
    advice = _("They take the seat back when they return.")
    warning = _("If it is you who are offline, what they play meanwhile may undo your game.")
    return f"{advice} {warning}" if seat.status.is_alone else advice


def take_seat(seat: SeatState, words: str) -> events.AskForSeat:
    number = _number_of(chosen(takeable(seat.status), words), seat.status)
    return events.AskForSeat(number, seat.profile.settings.name)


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
    name, home = chosen(next_players(status), words), seat.profile.served_from
    return tell_head_start(home, name, players, terms.rules, terms.short).sentence


def add_bot(seat: SeatState, words: str) -> AddBot:
    level = level_called(words) or read_level(words or "medium")
    return AddBot(_auto_level(seat), auto=True) if level == AUTO else AddBot(level)


def _auto_level(seat: SeatState) -> str:
    return resolve(
        [AUTO], seat.profile.served_from, seat.session.name, seat.status.next_terms.rules
    )[0]


def rematch(seat: SeatState, _words: str) -> events.WantRematch:
    """The bots that `auto` chose give way to those that suit the player now."""
    chosen_by_auto = [bot for bot in seat.status.next_bots or () if bot.auto]
    if chosen_by_auto and seat.status.rights.is_opener:
        level = _auto_level(seat)
        for bot in chosen_by_auto:
            if bot.exact_level != level:
                seat.session.do(Remove(bot.name), AddBot(level, auto=True))
    return events.WantRematch()


def rename(seat: SeatState, words: str) -> Rename:
    name = read_name(words)
    if seat.profile.person:
        seat.ways_in.rename(seat.profile.person, name)
    seat.profile.settings_file.change(name=name)
    return Rename(name)


def can_let_in(seat: SeatState) -> bool:
    return not seat.profile.is_remote and seat.status.link is not Link.LOCAL


def switch(seat: SeatState, way: Way) -> None:
    if not can_let_in(seat):
        raise Failure(_("Only a table on the network can let guests in, from its own computer."))
    seat.start(way, lambda: seat.ways_in.switch(way))


def show_page(seat: SeatState, _words: str) -> None:
    if Way.WEB not in seat.ways_in.opened:
        switch(seat, Way.WEB)


def shut_page(seat: SeatState, _words: str) -> None:
    if Way.WEB in seat.ways_in.opened:
        switch(seat, Way.WEB)


def next_address(seat: SeatState, _words: str) -> None:
    if not (can_let_in(seat) and seat.ways_in.opened and len(own_ips()) > 1):
        raise Failure(_("This computer has no other address to try."))
    seat.ways_in.addresses_passed += 1
    seat.changed([])


def quit_table(seat: SeatState, _words: str) -> None:
    seat.has_quit = True
