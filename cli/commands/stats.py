"""`iota stats`."""

from argparse import Namespace

from cli.commands.progress_bar import ProgressBar
from cli.context import Context
from cli.i18n import _
from cli.skill.analysis import share_of
from cli.skill.auto_level import matching_level
from cli.skill.records import Record, Statistics, gather
from cli.words import statistics as words
from cli.words.listings import iso_date
from iota_net.protocol.charter import Player

_CHART_SIZE = 5, 60


def run(args: Namespace, context: Context) -> None:
    with ProgressBar(context.terminal, _("Going through the saved games...")) as bar:
        statistics = gather(context.home, context.warn_of, bar.show)
    if args.json:
        context.terminal.say_json(
            {"players": [_player_json(statistics, p) for p in statistics.records]}
        )
        return
    for player, rules, record in words.people_in(statistics):
        rivals = ((player, other) for other in statistics.records)
        trend = words.tell_trend(record) if args.plain else words.chart(record, *_CHART_SIZE)
        context.terminal.say(
            *words.tell_record(player, rules, record),
            *trend,
            *words.tell_head_to_head(statistics.beaten, rivals),
            "",
        )
    if not statistics.records:
        context.terminal.say(_("There are no finished games yet, so there is nothing to count."))


def _player_json(statistics: Statistics, player: Player) -> dict[str, object]:
    records, beaten = statistics.records[player], statistics.beaten
    return {
        "name": player.name,
        "bot": bool(player.bot),
        "games": sum(record.games for record in records.values()),
        "wins": sum(record.wins for record in records.values()),
        "by_rules": {rules: _record_json(record, rules) for rules, record in records.items()},
        "head_to_head": [
            {
                "name": other.name,
                "bot": bool(other.bot),
                "wins": beaten[player, other],
                "losses": beaten[other, player],
            }
            for other in statistics.records
            if beaten[player, other] or beaten[other, player]
        ],
    }


def _record_json(record: Record, rules: str) -> dict[str, object]:
    return {
        "games": record.games,
        "wins": record.wins,
        "mean_score": record.points / record.games if record.games else None,
        "best_turn": max((turn.points for turn in record.effort), default=None),
        "share": share_of(record.effort),
        "level": matching_level((effort for _date, effort in record.history), rules),
        "history": [{"date": iso_date(at), "share": share_of(e)} for at, e in record.history[::-1]],
    }
