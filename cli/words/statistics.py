"""A player's record, in sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cli.i18n import _
from cli.skill.analysis import share_of
from cli.skill.auto_level import matching_level
from cli.skill.records import Identities, Record, Statistics, head_to_head
from cli.words.listings import day
from cli.words.table import RULES_NAMES, player_names
from iota_net.background import in_background
from iota_net.protocol.charter import Player
from iota_net.session import Session
from iota_net.storage.home import Home

_GAMES_IN_WORDS = 10


def shares_over_time(record: Record) -> list[tuple[float, float]]:
    """Each game's date and share, the oldest first."""
    shares = ((date, share_of(effort)) for date, effort in reversed(record.history))
    return [(date, share) for date, share in shares if share is not None]


def people_in(statistics: Statistics) -> list[tuple[Player, str, Record]]:
    """One for each person and rule set, those with most games first."""
    every = (
        (p, rules, r) for p, by in statistics.records.items() for rules, r in by.items() if p.key
    )
    return sorted(every, key=lambda each: -each[2].games)


def tell_record(player: Player, rules: str, record: Record) -> Iterator[str]:
    yield f"{player.name}. {_(RULES_NAMES[rules])}."
    yield _("Games: {games}. Wins: {wins}. Mean score: {mean:.0f}.").format(
        games=record.games, wins=record.wins, mean=record.points / max(1, record.games)
    )
    if (share := share_of(record.effort)) is None:
        yield _("No turn was played unaided, so skill is not measured.")
    else:
        sentence = _("Best turn: {best}. Of the possible points: {share:.0%}.")
        if level := matching_level((effort for _date, effort in record.history), rules):
            sentence += f" {_('Lately plays like level {level}.')}"
        yield sentence.format(best=max(t.points for t in record.effort), share=share, level=level)


def tell_trend(record: Record) -> list[str]:
    shares = ", ".join(f"{share:.0%}" for _at, share in shares_over_time(record)[-_GAMES_IN_WORDS:])
    return [_("Game by game, the latest last: {shares}.").format(shares=shares)] if shares else []


def tell_head_to_head(
    beaten: Counter[tuple[Player, Player]], pairs: Iterable[tuple[Player, Player]]
) -> list[str]:
    scores = []
    for one, other in pairs:
        if (one.key or other.key) and (beaten[one, other] or beaten[other, one]):
            first, second = player_names([one, other])
            scores.append(f"{first} {beaten[one, other]}:{beaten[other, one]} {second}")
    sentence = _("Head to head, in all games: {scores}.")
    return [sentence.format(scores="; ".join(scores))] if scores else []


async def head_to_head_at(session: Session, home: Home) -> list[str]:
    """Of the first player here against each of the others, over every saved game."""
    log = session.finished_log
    players = sorted(log.players if log else (), key=lambda player: player.key != session.key)
    who = Identities()
    pairs = dict.fromkeys((who.of(players[0]), who.of(each)) for each in players[1:])
    return tell_head_to_head(await in_background(lambda: head_to_head(home, who)), pairs)


def chart(record: Record, rows: int, width: int) -> list[str]:
    """So many rows of bars for the latest games that fit, and one more for their dates."""
    if not (games := shares_over_time(record)[-width:]):
        return []
    bar, lines = max(1, min(3, width // len(games) - 1)), []
    gap = " " if width // len(games) > 1 else ""
    for row in reversed(range(rows)):
        halves = (min(2, max(0, round(2 * rows * share) - 2 * row)) for _date, share in games)
        label = {rows - 1: "100%", 0: "0%"}.get(row, "")
        lines.append(f"{label:>4}│{gap.join(' ▄█'[n] * bar for n in halves)}".rstrip())
    days = dict.fromkeys([day(games[0][0]), day(games[-1][0])])
    return [*lines, f"     {' — '.join(days)}"]
