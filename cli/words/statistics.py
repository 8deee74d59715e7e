"""A player's record, in sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

from cli.i18n import _, ngettext
from cli.people.analysis import JudgedTurns, share_of
from cli.people.auto_level import skill_of
from cli.people.records import GameOutcome, Record, Statistics, identity, mean_score, wins_in
from cli.words.guides import played_with
from cli.words.listings import day
from cli.words.misses import miss_name
from cli.words.players import player_names
from cli.words.puzzles import day_name
from cli.words.terms import RULES_NAMES
from iota_net.background import in_background
from iota_net.protocol.charter import Player
from iota_net.session import Session
from iota_net.storage.home import Home

NOTHING = "—"
AXIS = 5
"""The columns before a chart's first bar."""
_GAMES_IN_WORDS = 10
_A_HISTORY = 2
"""Games between two players. The first says no more than its own result."""


def tell_period(since: date | None) -> str:
    if since is None:
        return _("Standings, from all games:")
    return _("Standings since {date}:").format(date=day_name(since))


def tell_no_games(since: date | None) -> str:
    if since is None:
        return _("There are no finished games yet, so there is nothing to count.")
    return _("No game has been finished since {date}.").format(date=day_name(since))


def tell_record(record: Record) -> Iterator[str]:
    yield f"{record.player.name}. {_(RULES_NAMES[record.rules])}."
    yield _("Games: {games}. Wins: {wins}. Mean score: {mean}.").format(
        games=len(record.results),
        wins=wins_in(record.results),
        mean=whole(mean_score(record.results)),
    )
    yield from _tell_skill(record)
    if costliest := record.costliest_miss():
        sentence = _("What costs most: {kind}, with {share:.0%} of the points missed lately.")
        yield sentence.format(kind=miss_name(costliest[0]), share=costliest[1])


def _tell_skill(record: Record) -> Iterator[str]:
    turns = [turn for _save, judged in record.judged_games() for turn in judged]
    skilled_games = [judged for _date, judged in record.history()]
    if (share := share_of([*chain(*skilled_games)])) is not None:
        sentence = _("Best turn: {best}. Of the possible points: {share:.0%}.")
        told = sentence.format(best=max(turn.points for turn in turns), share=share)
        if skill := skill_of(skilled_games, record.rules):
            level = f"{skill.level}, {played_with(skill.guide)}" if skill.guide else skill.level
            told += " " + _("Lately plays like level {level}.").format(level=level)
        yield told
    elif not turns:
        yield _("No turn was played unaided, so skill is not measured.")
    if (share := share_of([turn for turn in turns if not turn.shows_skill])) is not None:
        sentence = _("With points shown, which is not skill: {share:.0%} of the possible points.")
        yield sentence.format(share=share)


def whole(number: float | None) -> str:
    return NOTHING if number is None else f"{number:.0f}"


def tell_trend(record: Record) -> list[str]:
    latest = _measured_games(record)[-_GAMES_IN_WORDS:]
    shares = ", ".join(f"{share_of(judged):.0%}" for _date, judged in latest)
    return [_("Game by game, the latest last: {shares}.").format(shares=shares)] if shares else []


def score_against(met: Counter[GameOutcome]) -> tuple[str, str]:
    """Wins to losses, and any draws."""
    draws = ngettext("{n} draw", "{n} draws", met[GameOutcome.DRAW]).format(n=met[GameOutcome.DRAW])
    return f"{met[GameOutcome.WIN]}:{met[GameOutcome.LOSS]}", f"({draws})" if met[
        GameOutcome.DRAW
    ] else ""


def tell_head_to_head(
    statistics: Statistics, player: Player, others: Iterable[Player]
) -> list[str]:
    scores = []
    for other in others:
        met = statistics.meetings(player, other)
        if met and (player.key or other.key):
            (first, second), (score, draws) = player_names([player, other]), score_against(met)
            scores.append(f"{first} {score} {second} {draws}".rstrip())
    if statistics.since:
        sentence = _("Head to head: {scores}.")
    else:
        sentence = _("Head to head, in all games: {scores}.")
    return [sentence.format(scores="; ".join(scores))] if scores else []


async def head_to_head_at(session: Session, home: Home) -> list[str]:
    """Of the first player here against each of the others with whom they have a history."""
    log = session.finished_log  # or None, if the next game has begun already
    if log is None or log.charter.terms.duplicate:
        return []
    players = sorted(log.players, key=lambda player: player.key != session.key)
    statistics = await in_background(lambda: Statistics.read(home))
    first, *others = {identity(each): statistics.known_as(each) for each in players}.values()
    rivals = (each for each in others if statistics.meetings(first, each).total() >= _A_HISTORY)
    return tell_head_to_head(statistics, first, rivals)


def chart(record: Record, rows: int, width: int) -> list[str]:
    """So many rows of bars and one more for their dates. A bar is a game, or as few as will fit."""
    if not (games := _measured_games(record)):
        return []
    each = -(-len(games) // width)
    groups = (games[start : start + each] for start in range(0, len(games), each))
    shares = [
        share_of([turn for _date, judged in group for turn in judged]) or 0 for group in groups
    ]
    bar, lines = max(1, min(5, width // len(shares) - 1)), []
    gap = " " if width // len(shares) > 1 else ""
    for row in reversed(range(rows)):
        halves = (min(2, max(0, round(2 * rows * share) - 2 * row)) for share in shares)
        label = {(rows - 1) // 2: "50%", rows - 1: "100%", 0: "0%"}.get(row, "")
        lines.append(f"{label:>{AXIS - 1}}│{gap.join(' ▄█'[n] * bar for n in halves)}".rstrip())
    days = dict.fromkeys([day(games[0][0]), day(games[-1][0])])
    return [*lines, " " * AXIS + " — ".join(days)]


def _measured_games(record: Record) -> list[tuple[float, JudgedTurns]]:
    """The oldest first."""
    return [(at, judged) for at, judged in record.history() if share_of(judged) is not None][::-1]
