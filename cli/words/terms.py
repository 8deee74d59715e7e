"""The terms of a table: its rules, its length and its clock."""

import math
from collections.abc import Sequence

from cli.i18n import N_, _, ngettext
from engine.length import rounds_in
from iota_net.limits import ROUND_PAUSE
from iota_net.protocol.charter import Terms

RULES_NAMES = {"yotta": N_("Yotta rules"), "classic": N_("Classic rules")}
RULES_SUMMARIES = {
    "yotta": N_("Lay each card beside any other. Each scores as it lands, so order matters."),
    "classic": N_("As in the box: a turn's cards go in one line, and a chain doubles the turn."),
}


def tell_terms(terms: Terms) -> list[str]:
    lines = [f"{_(RULES_NAMES[terms.rules])}. {_(RULES_SUMMARIES[terms.rules])}"]
    if terms.match:
        lines.append(_("A match: one game for each seat, and the highest total wins."))
    if terms.duplicate:
        lines.append(f"{tell_duplicate()} {tell_length(terms)}")
    if terms.short:
        lines.append(_("A short game, with half of the deck."))
    if terms.turn_time:
        lines.append(_("Time for a turn: {time}.").format(time=seconds(terms.turn_time)))
    if terms.cover_after:
        wait = seconds(terms.cover_after)
        lines.append(_("A bot steps in for anyone who is away for: {time}.").format(time=wait))
    if not (terms.hints or terms.duplicate):
        lines.append(_("Hints are off at this table."))
    if not (terms.undo or terms.duplicate):
        lines.append(_("Turns cannot be taken back at this table."))
    if terms.chosen_deal:
        lines.append(_("The host chose the deal."))
    return lines


def tell_duplicate() -> str:
    return _("Everyone at once: all get the same cards, and each looks for the best turn.")


def tell_length(terms: Terms) -> str:
    """Of a duplicate game. The minutes are those of a game in which every clock runs out."""
    count = rounds_in(terms.rules, short=terms.short)
    rounds = ngettext("About {n} round", "About {n} rounds", count).format(n=count)
    if not terms.turn_time:
        return _("{rounds}, with no clock.").format(rounds=rounds)
    minutes = math.ceil(count * (terms.turn_time + ROUND_PAUSE) / 60)
    sentence = ngettext("{rounds}, within {n} minute.", "{rounds}, within {n} minutes.", minutes)
    return sentence.format(rounds=rounds, n=minutes)


def seconds(time: float) -> str:
    return ngettext("{n} second", "{n} seconds", round(time)).format(n=f"{time:g}")


def tell_start(terms: Terms, in_charge: Sequence[str], *, is_mine: bool) -> str:
    if terms.starts_by_itself:
        return _("The game starts when {n} seats are taken.").format(n=terms.seats)
    if is_mine:
        return _("Start when everyone is here.")
    return _("Waiting for {names} to start the game.").format(names=_(" or ").join(in_charge))
