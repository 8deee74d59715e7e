"""`iota arena`."""

import secrets
from argparse import Namespace

from cli.commands.progress_bar import ProgressBar
from cli.context import Context
from cli.failure import Failure, WrongUsage
from cli.games.arena import BotFailed, BotNotFound, Played, Summary, load_bot, play_match, summarise
from cli.games.game_json import record_of
from cli.i18n import _
from cli.parsing.text import excerpt
from cli.skill.auto_level import resolve
from cli.words.table import level_name
from engine.bots import LEVELS


def run(args: Namespace, context: Context) -> None:
    asked = [name if ":" in name else name.lower() for name in (args.a, args.b)]
    first, second = resolve(asked, context.home, context.settings.player, args.rules)
    bots = (first, second)
    seed = secrets.token_hex(16) if args.seed is None else args.seed
    played: list[Played] = []
    try:
        for name in bots:
            load_bot(name)
        with ProgressBar(context.terminal) as bar:
            for each in play_match(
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
    summary = summarise(played)
    if args.json:
        games = [record_of(each.game, bots[:: -1 if each.first_seat else 1]) for each in played]
        context.terminal.say_json({"wins": summary.wins, "games": games})
    else:
        context.terminal.say(*_report(bots, summary))


def _report(bots: tuple[str, str], summary: Summary) -> list[str]:
    low, high = summary.interval
    names = [level_name(each) if each.isdecimal() else each for each in bots]
    rate = _(
        "{name} won {rate:.1%} (95% interval: {low:.1%} to {high:.1%}), mean margin {margin:+.1f}"
    )
    speed = _("{name}: {mean:.0f} ms a move, {worst:.0f} ms at worst")
    times = zip(names, summary.mean_seconds, summary.worst_seconds, strict=True)
    return [
        f"{names[0]} {summary.wins[0]:g} : {summary.wins[1]:g} {names[1]}",
        rate.format(name=names[0], rate=summary.rate, low=low, high=high, margin=summary.margin),
        *(speed.format(name=n, mean=1000 * mean, worst=1000 * worst) for n, mean, worst in times),
    ]
