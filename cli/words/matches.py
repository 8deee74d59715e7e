"""How a match stands, and what has been changed for the next game."""

from collections.abc import Sequence

from cli.i18n import _
from cli.words.players import player_names
from cli.words.terms import RULES_NAMES, seconds
from iota_net.protocol.result import Match
from iota_net.status import Status


def tell_stage(match: Match | None) -> str:
    return _("Game {n} of {games}").format(n=match.game, games=match.games) if match else ""


def standings_heading(match: Match) -> str:
    if match.is_over:
        return _("The match's totals")
    return _("Totals after game {n} of {games}").format(n=match.game, games=match.games)


def tell_totals(match: Match, names: Sequence[str]) -> str:
    """`names` are those of the seats. At the end, a total goes by whoever has the credit."""
    names = player_names(match.result.players) if match.is_over else names
    ranked = sorted(zip(names, match.totals, strict=True), key=lambda each: -each[1])
    totals = ", ".join(f"{name} ({total})" for name, total in ranked)
    return _("{stage}. Totals: {totals}.").format(stage=tell_stage(match), totals=totals)


def tell_next_game(status: Status) -> str:
    """All that can be changed, so that nobody has to remember what it was."""
    terms = status.next_terms
    contest = _("a match") if terms.match else _("a single game")
    facts = [
        _(RULES_NAMES[terms.rules]),
        _("a short game") if terms.short else _("a full game"),
        _("everyone at once") if terms.duplicate else contest,
    ]
    if terms.turn_time and terms.duplicate:
        facts.append(seconds(terms.turn_time))
    if status.is_over:
        shown = {bot.name: player_names([bot])[0] for bot in status.next_bots or ()}
        given = _("head start {n} for {name}")
        ahead = status.next_head_starts.items()
        here = {*shown, *status.waiting, *(seat.name for seat in status.seats if not seat.left)}
        facts += [given.format(n=n, name=shown.get(who, who)) for who, n in ahead if who in here]
    told = _("The next game: {facts}.").format(facts=", ".join(facts))
    is_given_up = status.match and not (status.match.is_over or terms.match)
    return f"{told} {_('The match ends there, with no winner.')}" if is_given_up else told
