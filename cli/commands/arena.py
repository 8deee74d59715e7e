"""`iota arena`."""

import secrets
from argparse import Namespace
from collections.abc import Iterator
from statistics import fmean

from cli.commands.progress_bar import ProgressBar
from cli.context import Context
from cli.failure import Failure, WrongUsage
from cli.games.arena import (
    ArenaGame,
    BotFailed,
    BotNotFound,
    interval,
    load_bot,
    play_series,
    wins_of,
)
from cli.games.game_json import record_of
from cli.i18n import _
from cli.parsing.text import excerpt
from cli.people.auto_level import AUTO, auto_level
from cli.words.players import level_name
from engine.bots import LEVELS


def run(args: Namespace, context: Context) -> None:
    asked = [name if ":" in name else name.lower() for name in (args.a, args.b)]
    own = (context.home, context.settings.player, args.rules, context.guide)
    bots = [auto_level(*own) if name == AUTO else name for name in asked]
    seed = secrets.token_hex(16) if args.seed is None else args.seed
    played: list[ArenaGame] = []
    try:
        for name in bots:
            load_bot(name)
        with ProgressBar(context.terminal) as bar:
            for each in play_series(
                bots, games=args.games, rules=args.rules, short=args.short, seed=seed
            ):
                played.append(each)
                bar.show(len(played), args.games)
    except BotNotFound as error:
        name, why = error.args
        sentence = _('"{name}" is not a bot: give one of {levels}, or module:name. {why}')
        raise WrongUsage(
            sentence.format(
                name=excerpt(name), levels=", ".join([*LEVELS, "1-12"]), why=excerpt(why, 200)
            )
        ) from error
    except BotFailed as error:
        sentence = _("The bot {0} has failed ({1}): it must return a legal Move for every view.")
        raise Failure(sentence.format(*error.args)) from error
    wins = wins_of(played)
    if args.json:
        games = [record_of(each.game, bots[::-1] if each.first_seat else bots) for each in played]
        context.terminal.say_json({"wins": [wins, len(played) - wins], "games": games})
    else:
        context.terminal.say(*_report(bots, played, wins))


def _report(bots: list[str], played: list[ArenaGame], wins: float) -> Iterator[str]:
    games, margin = len(played), fmean(each.margin for each in played)
    low, high = interval(wins, games)
    names = [level_name(each) if each.isdecimal() else each for each in bots]
    yield f"{names[0]} {wins:g} : {games - wins:g} {names[1]}"
    yield _(
        "{name} won {rate:.1%} (95% interval: {low:.1%} to {high:.1%}), mean margin {margin:+.1f}"
    ).format(name=names[0], rate=wins / games, low=low, high=high, margin=margin)
    for bot, name in enumerate(names):
        times = [1000 * seconds for each in played for seconds in each.seconds_of(bot)]
        speed = _("{name}: {mean:.0f} ms a move, {worst:.0f} ms at worst")
        yield speed.format(name=name, mean=fmean(times), worst=max(times))
