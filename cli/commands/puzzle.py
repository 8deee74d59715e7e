"""`iota puzzle`."""

from argparse import Namespace

from cli.commands.event_loop import run_until_stopped
from cli.context import Context
from cli.games.game_json import position_json
from cli.plain.puzzle import solve_in_words
from cli.seat.practice import Practice, daily_practice, own_practice
from cli.skill.puzzles import at_random


def run(args: Namespace, context: Context) -> None:
    if args.mine:
        practice = own_practice(context.home, context.warn_of)
    elif args.grade:
        practice = Practice(context.home, at_random(args.rules, args.grade))
    else:
        practice = daily_practice(context.home, args.rules, args.date)
    puzzle = practice.puzzle
    if args.json:
        context.terminal.say_json(
            position_json(puzzle.position) | {"points": puzzle.best.score.points}
        )
    elif args.plain or not context.terminal.screen:
        solve_in_words(practice, context.terminal)
    else:
        from cli.screen.console import run_console
        from cli.screen.scenes.puzzle import show_puzzles

        run_until_stopped(run_console(context, lambda console: show_puzzles(console, practice)))
