"""How many points to give someone, for whoever is asked to choose."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cli.i18n import _
from cli.people.head_start import (
    points_per_level,
    points_per_level_in_duplicate,
    suggest,
    suggest_for_duplicate,
)
from cli.people.records import Statistics, person
from cli.words.turns import points
from engine import MIN_PLAYERS
from iota_net.protocol.charter import Player, Terms
from iota_net.protocol.guides import Guide
from iota_net.status import Seat
from iota_net.storage.home import Home
from iota_net.table.new_game import bot_player


class Advice(NamedTuple):
    points: int | None
    """None if the saved games do not tell, and the sentence gives a scale instead."""
    sentence: str


def tell_head_start(
    home: Home,
    name: str,
    players: Sequence[Seat | Player],
    terms: Terms,
    guide: Guide | None = None,
) -> Advice:
    """For whoever of `players` has that name. It reads the saves, but searches none.

    `guide` is that of any person who is not given as a `Seat`.
    """
    seated = [_as_player(each) for each in players]
    named = (player for each, player in zip(players, seated, strict=True) if each.name == name)
    player = next(named, person(name))
    guides = (each.guide if isinstance(each, Seat) else guide for each in players)
    guided = dict(zip(seated, guides, strict=True))
    rules, short, statistics = terms.rules, terms.short, Statistics.read(home)
    if terms.duplicate:
        suggested = suggest_for_duplicate(statistics, player, seated, rules, short)
        step = points_per_level_in_duplicate(rules, short)
    else:
        suggested = suggest(statistics, player, guided, rules, short)
        step = points_per_level(rules, short, max(MIN_PLAYERS, len(players)))
    if suggested is None:
        sentence = _(
            "No games like this one to go by yet. As a scale: {little} for someone a little "
            "weaker, {much} for much weaker, {child} for a small child."
        )
        return Advice(None, sentence.format(little=step, much=3 * step, child=6 * step))
    if not suggested:
        return Advice(0, _("By the games like this one that are saved here, none is needed."))
    sentence = _("By the games like this one that are saved here, {points} would make it even.")
    return Advice(suggested, sentence.format(points=points(suggested)))


def _as_player(each: Seat | Player) -> Player:
    if isinstance(each, Player):
        return each
    return replace(bot_player(each.bot), name=each.name) if each.bot else person(each.name)
