"""`iota puzzle`."""

from argparse import Namespace
from functools import partial

from cli.app.practice.practice import Practice, daily_practice, own_practice
from cli.app.practice.puzzles import solve
from cli.commands.front_ends import run_flow
from cli.context import Context
from cli.games.game_json import position_json
from cli.people.misses import MissKind
from cli.people.puzzles import at_random


def run(args: Namespace, context: Context) -> None:
    if args.mine or args.miss:
        practice = own_practice(context.home, context.warn_of, args.miss and MissKind(args.miss))
    elif args.grade:
        practice = Practice(context.home, at_random(args.rules, args.grade))
    else:
        practice = daily_practice(context.home, args.rules, args.date)
    puzzle = practice.puzzle
    if args.json:
        context.terminal.say_json(
            position_json(puzzle.position) | {"points": puzzle.best.score.points}
        )
    else:
        run_flow(args, context, partial(solve, practice=practice))
