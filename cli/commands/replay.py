"""`iota replay`."""

from argparse import Namespace
from functools import partial

from cli.app.review.duplicate_review import review_of
from cli.app.review.replay import show_review
from cli.commands.front_ends import run_flow
from cli.context import Context
from cli.games.game_json import record_of_log
from iota_net.storage.saves import is_settled, load_game


def run(args: Namespace, context: Context) -> None:
    save = load_game(context.home, args.game, context.warn_of)
    log, is_secret = save.load().log, not is_settled(context.home, save)
    if args.json:
        context.terminal.say_json(record_of_log(log, is_secret=is_secret))
        return
    review = review_of(log, save.owner.key, is_secret=is_secret)
    run_flow(args, context, partial(show_review, review=review))
