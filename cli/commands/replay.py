"""`iota replay`."""

from argparse import Namespace

from cli.commands.event_loop import run_until_stopped
from cli.context import Context
from cli.games.game_json import record_of_log
from cli.plain.readouts import read_replay
from cli.seat.review import Review
from iota_net.storage.saves import is_settled, load_game


def run(args: Namespace, context: Context) -> None:
    save = load_game(context.home, args.game, context.warn_of)
    log, is_secret = save.load().log, not is_settled(context.home, save)
    if args.json:
        context.terminal.say_json(record_of_log(log, is_secret=is_secret))
        return
    review = Review(log, save.owner.key, is_secret=is_secret)
    if args.plain or not context.terminal.screen:
        context.terminal.say(*read_replay(review))
        return

    from cli.screen.console import run_console
    from cli.screen.scenes.replay import show_replay

    run_until_stopped(run_console(context, lambda console: show_replay(console, review)))
