"""One line for a table on the network, or for a saved game."""

import time

from cli.i18n import _, ngettext
from cli.words.table import player_names
from iota_net.storage.saves import SavedGame
from iota_net.transport.discovery import FoundTable


def table_facts(table: FoundTable) -> str:
    beacon = table.beacon
    players = ngettext("{n} player", "{n} players", beacon.players).format(n=beacon.players)
    stage = _("playing") if beacon.started else _("waiting")
    entry = _("code needed") if beacon.needs_code else _("no code")
    return f"{table.address}, {players}, {stage}, {entry}"


def saved_at(save: SavedGame) -> str:
    return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(save.modified))


def save_facts(save: SavedGame) -> str:
    totals = zip(player_names(save.players), save.game.scores, strict=True)
    stage = _("finished") if save.game.is_over else _("turn {n}").format(n=len(save.game.turns) + 1)
    role = _("you are a spectator, {name}") if save.owner.watching else _("you are {name}")
    scores = ", ".join(f"{name} ({score})" for name, score in totals)
    return f"{scores}; {stage}; {role.format(name=save.player)}"
