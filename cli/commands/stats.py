"""`iota stats`."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import date
from itertools import chain

from cli.commands.progress_bar import ProgressBar
from cli.context import Context
from cli.i18n import _
from cli.people.analysis import share_of
from cli.people.auto_level import Skill, skill_of
from cli.people.progress import Progress
from cli.people.puzzles import played_here
from cli.people.records import RECENT_GAMES, GameOutcome, Record, Statistics, mean_score, wins_in
from cli.people.standings import DuplicateStanding, Standing, duplicate_standings, standings
from cli.words import statistics as words
from cli.words.invocation import program
from cli.words.listings import iso_date
from cli.words.puzzles import tell_faults, tell_totals
from cli.words.standings import explain_ranking, table_of, table_of_duplicates
from iota_net.protocol.charter import Player

_TABLE_WIDTH = 100
_CHART_ROWS, _CHART_WIDTH = 5, 60


def run(args: Namespace, context: Context) -> None:
    with ProgressBar(context.terminal, _("Going through the saved games...")) as bar:
        statistics = Statistics.gather(context.home, context.warn_of, bar.show, args.since)
    progress = Progress(context.home)
    for fault in tell_faults(progress):
        context.terminal.warn(fault)
    if args.json:
        context.terminal.say_json(
            {
                "players": [_player_json(statistics, player) for player in statistics.records],
                "standings": [_standing_json(each) for each in standings(statistics)],
                "duplicate": [*map(_duplicate_json, duplicate_standings(statistics))],
                "puzzles": _puzzles_json(progress, args.since),
            }
        )
    else:
        context.terminal.say(*_report(statistics, args.plain), *tell_totals(progress, args.since))


def _report(statistics: Statistics, in_words: bool) -> Iterator[str]:
    ranked = standings(statistics)
    if (at_once := table_of_duplicates(duplicate_standings(statistics))).rows:
        lines = at_once.sentences() if in_words else at_once.lines(_TABLE_WIDTH)
        yield from (at_once.note, *lines, "")
    if not statistics.games:
        yield from () if at_once.rows else [words.tell_no_games(statistics.since)]
        return
    table = table_of(ranked)
    yield words.tell_period(statistics.since)
    yield from table.sentences() if in_words else table.lines(_TABLE_WIDTH)
    yield from ("", *explain_ranking(), "")
    for player in dict.fromkeys([*(each.player for each in ranked), *statistics.people]):
        for record in statistics.records[player].values():
            yield from words.tell_record(record)
            if (costliest := record.costliest_miss()) and _has_played_here(record):
                sentence = _("To practise that: {iota} puzzle --miss {kind}")
                yield sentence.format(iota=program(), kind=costliest[0])
            if in_words:
                yield from words.tell_trend(record)
            elif len(record.games) > 1:
                yield from words.chart(record, _CHART_ROWS, _CHART_WIDTH)
        yield from words.tell_head_to_head(statistics, player, statistics.rivals(player))
        yield ""


def _has_played_here(record: Record) -> bool:
    """Only their misses are set by the command."""
    return any(name in played_here(save) for save, name in record.games[:RECENT_GAMES])


def _player_json(statistics: Statistics, player: Player) -> dict[str, object]:
    records = statistics.records[player]
    met = {other: statistics.meetings(player, other) for other in statistics.records}
    return {
        "name": player.name,
        "bot": bool(player.bot),
        "games": sum(len(record.results) for record in records.values()),
        "wins": sum(wins_in(record.results) for record in records.values()),
        "by_rules": {rules: _record_json(record) for rules, record in records.items()},
        "head_to_head": [
            {
                "name": other.name,
                "bot": bool(other.bot),
                "wins": outcomes[GameOutcome.WIN],
                "losses": outcomes[GameOutcome.LOSS],
                "draws": outcomes[GameOutcome.DRAW],
            }
            for other, outcomes in met.items()
            if outcomes
        ],
    }


def _record_json(record: Record) -> dict[str, object]:
    history, costliest = list(record.history()), record.costliest_miss()
    turns = (turn for _save, judged in record.judged_games() for turn in judged)
    judged_games = [judged for _date, judged in history]
    return {
        "games": len(record.results),
        "wins": wins_in(record.results),
        "mean_score": mean_score(record.results),
        "best_turn": max((turn.points for turn in turns), default=None),
        "share": share_of([*chain(*judged_games)]),
        **_skill_json(skill_of(judged_games, record.rules)),
        "costliest_miss": costliest and costliest[0],
        "history": [{"date": iso_date(at), "share": share_of(each)} for at, each in history[::-1]],
    }


def _skill_json(skill: Skill | None) -> dict[str, object]:
    guide = {"guide": skill.guide} if skill and skill.guide else {}
    return {"level": skill and skill.level, **guide}


def _standing_json(standing: Standing) -> dict[str, object]:
    return {
        "place": standing.place,
        "name": standing.player.name,
        "rating": standing.rating,
        "games": standing.games,
        "wins": standing.wins,
        "matches": standing.matches,
        "match_wins": standing.match_wins,
        "mean_score": standing.mean_score,
        **_skill_json(standing.skill),
        "form": [outcome.name.lower() for outcome in standing.form],
    }


def _duplicate_json(standing: DuplicateStanding) -> dict[str, object]:
    return {
        "place": standing.place,
        "name": standing.player.name,
        "share": standing.share,
        "games": standing.games,
        "wins": standing.wins,
    }


def _puzzles_json(progress: Progress, since: date | None) -> dict[str, object]:
    days, (run, longest_run) = progress.solved_days(since), progress.runs(date.today())
    return {
        "days_solved": len(days),
        "days_solved_cleanly": sum(result.is_clean for result in days),
        "run": run,
        "longest_run": longest_run,
        "streak": progress.streak.streak,
        "best_streak": progress.streak.best_streak,
    }
