"""One line for a table on the network, or for a saved game."""

import time
from collections.abc import Sequence
from pathlib import Path

from cli.i18n import N_, _, ngettext
from cli.people.matches import SavedMatch
from cli.words.players import player_names
from iota_net.errors import TableError
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import Address, Beacon
from iota_net.protocol.result import Match, Placing, Result
from iota_net.storage.index import Summary

_FILES_NAMED = 5
"""As many as three rows of a small screen hold. The list of saved games shows every one."""
_ROLES = {
    "player": N_("you are {name}"),
    "spectator": N_("you are a spectator, {name}"),
    "resigned": N_("you have resigned, {name}"),
    "replaced": N_("your seat was taken, {name}"),
}


def table_facts(address: Address, beacon: Beacon | None) -> str:
    if beacon is None:
        return str(address)
    players = ngettext("{n} player", "{n} players", beacon.players).format(n=beacon.players)
    stage = _("playing") if beacon.started else _("waiting")
    entry = _("code needed") if beacon.needs_code else _("no code")
    return f"{address}, {players}, {stage}, {entry}"


def table_line(address: Address, beacon: Beacon | None) -> str:
    return f"{beacon.host}: {table_facts(address, beacon)}" if beacon else str(address)


def when(date: float) -> str:
    return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(max(0, date)))


def day(date: float) -> str:
    return time.strftime(_("%Y-%m-%d"), time.localtime(max(0, date)))


def iso_date(date: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(max(0, date)))


def save_facts(save: Summary) -> str:
    seats = ", ".join(
        map(_seat_facts, save.shown_players, player_names(save.shown_players), save.result.placings)
    )
    stage = _ending(save.result) if save.is_over else _("turn {n}").format(n=save.turns + 1)
    if save.is_duplicate:
        so_far = stage if save.is_over else _("round {n}").format(n=save.turns + 1)
        stage = f"{_('everyone at once')}, {so_far}"
    if save.match:
        stage = f"{_game_of(save.match)}, {stage}"
    return f"{seats}; {stage}; {_(_ROLES[save.role]).format(name=save.player)}"


def match_facts(match: SavedMatch) -> str:
    names, standing = player_names(match.result.players), match.standing
    totals = ", ".join(f"{name} ({n})" for name, n in zip(names, standing.totals, strict=True))
    stage = _ending(match.result) if standing.is_over else _game_of(standing)
    return _("A match: {totals}; {stage}").format(totals=totals, stage=stage)


def _game_of(match: Match) -> str:
    return _("game {n} of {games}").format(n=match.game, games=match.games)


def _seat_facts(player: Player, name: str, placing: Placing) -> str:
    facts = [str(placing.score)]
    if placing.has_resigned:
        facts.append(_("resigned"))
    others = [each.player for each in placing.shares if each.player.identity != player.identity]
    if others:
        facts.append(_("with {names}").format(names=", ".join(player_names(others))))
    return f"{name} ({', '.join(facts)})"


def _ending(result: Result) -> str:
    names, winners = player_names(result.players), result.winners
    if len(winners) > 1:
        return _("finished, a draw: {names}").format(names=", ".join(names[n] for n in winners))
    return _("finished, won by {name}").format(name=names[winners[0]])


def tell_unreadable(errors: Sequence[TableError]) -> str:
    """Nothing for none."""
    names = [Path(error.detail).name for error in errors[:_FILES_NAMED]]
    if len(errors) > _FILES_NAMED:
        names.append("…")
    return _("Cannot be read: {files}").format(files=", ".join(names)) if errors else ""
