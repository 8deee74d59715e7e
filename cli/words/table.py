"""The people at a table, its terms, and what happens to them."""

from collections.abc import Iterable, Sequence

from cli.i18n import N_, _, ngettext
from cli.words.problems import system_reason, tell_problem
from cli.words.program import program
from iota_net.errors import Problem, TableError
from iota_net.protocol.log import Player, Terms
from iota_net.protocol.messages import Refusal
from iota_net.status import Event, Notice, Seat, Status
from iota_net.text import free_name, is_blank

LEVEL_NAMES = {
    "easy": N_("Easy bot"),
    "medium": N_("Medium bot"),
    "hard": N_("Hard bot"),
    "expert": N_("Expert bot"),
}
RULES_NAMES = {"yotta": N_("Yotta rules"), "classic": N_("Classic rules")}
RULES_SUMMARIES = {
    "yotta": N_("Lay cards anywhere, one at a time. Each scores as it lands, so order matters."),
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
    Event.HOST_LOST: N_("The host is not answering. Looking for the table..."),
    Event.BAD_HOST: N_("The host sent something that breaks the rules, so we have left it."),
    Event.NEW_HOST: N_("{who} is now the host."),
    Event.OLDER_GUEST: N_("Someone could not join: their Iota is older, and they must upgrade."),
    Event.NEWER_GUEST: N_("Someone could not join: their Iota is newer, and you must upgrade."),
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
    Event.REMOVED: N_("The host has removed you from the table."),
    Event.REPLACED: N_("Another program with your key has taken your seat."),
    Event.LEFT_OUT: N_("The table has gone on without you. You can still join with --watch."),
    Event.TABLE_CLOSED: N_("The host has closed the table."),
}
_REFUSALS: dict[str, str] = {
    Refusal.TOO_FAST: N_("That was too fast, so it was not sent. Wait a moment."),
    Refusal.NOT_AWAY: N_("That player is here, so no bot is needed."),
    Refusal.NO_HINTS: N_("Hints are off at this table."),
}
LAST_WORDS = (Event.REMOVED, Event.REPLACED, Event.LEFT_OUT, Event.TABLE_CLOSED)


def player_names(players: Iterable[Seat | Player]) -> list[str]:
    """All different, and none blank. A person keeps their name before a bot does."""
    players = list(players)
    names = [each.name for each in players if not each.bot]
    shown = []
    for each in players:
        name = each.name
        if each.bot or is_blank(name):
            name = free_name(_(LEVEL_NAMES[each.bot]) if each.bot else _("Player"), names)
            names.append(name)
        shown.append(name)
    return shown


def seat_state(seat: Seat) -> str:
    if seat.covered:
        return _("bot plays")
    if not seat.present:
        return _("left") if seat.left else _("away")
    return _("host") if seat.hosting else ""


def tell_notice(notice: Notice, status: Status) -> str:
    if notice.event is Event.REFUSED:
        return _(_REFUSALS.get(notice.text, N_("The host did not accept that move.")))
    if notice.event is Event.NO_PERMISSION:
        return tell_problem(TableError(Problem.NO_PERMISSION))
    shown = dict(zip((seat.name for seat in status.seats), player_names(status.seats), strict=True))
    is_bot = notice.event in (Event.JOINED, Event.LEFT) and notice.text
    who = shown.get(notice.who) or (_(LEVEL_NAMES[notice.text]) if is_bot else notice.who)
    text = system_reason(notice.text) if notice.event is Event.SAVE_FAILED else notice.text
    return _(_EVENTS[notice.event]).format(who=who, text=text, iota=program())


def tell_terms(terms: Terms) -> list[str]:
    lines = [f"{_(RULES_NAMES[terms.rules])}. {_(RULES_SUMMARIES[terms.rules])}"]
    if terms.short:
        lines.append(_("A short game, with half of the deck."))
    if terms.turn_time:
        lines.append(_("Time for a turn: {time}.").format(time=seconds(terms.turn_time)))
    if terms.cover_after:
        wait = seconds(terms.cover_after)
        lines.append(_("A bot steps in for anyone who is away for: {time}.").format(time=wait))
    if not terms.hints:
        lines.append(_("Hints are off at this table."))
    if terms.chosen_deal:
        lines.append(_("The host chose the deal."))
    return lines


def tell_spectators(names: Sequence[str]) -> list[str]:
    return [_("Watching: {names}").format(names=", ".join(names))] if names else []


def tell_games_won(seats: Sequence[Seat]) -> str:
    wins = ", ".join(f"{n} ({s.wins})" for n, s in zip(player_names(seats), seats, strict=True))
    return _("Games won: {wins}.").format(wins=wins)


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
