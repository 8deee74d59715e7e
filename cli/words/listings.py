"""One line for a table on the network, or for a saved game."""

import time
from collections.abc import Sequence
from pathlib import Path

from cli.i18n import N_, _, ngettext
from cli.words.table import player_names
from iota_net.errors import TableError
from iota_net.protocol.messages import Address, Beacon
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
    totals = zip(player_names(save.players), save.scores, strict=True)
    stage = _("finished") if save.is_over else _("turn {n}").format(n=save.turns + 1)
    role = _(_ROLES[save.role])
    scores = ", ".join(f"{name} ({score})" for name, score in totals)
    return f"{scores}; {stage}; {role.format(name=save.player)}"


def tell_unreadable(errors: Sequence[TableError]) -> str:
    """Nothing for none."""
    names = [Path(error.detail).name for error in errors[:_FILES_NAMED]]
    if len(errors) > _FILES_NAMED:
        names.append("…")
    return _("Cannot be read: {files}").format(files=", ".join(names)) if errors else ""
