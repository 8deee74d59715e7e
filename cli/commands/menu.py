"""Bare `iota`, and `iota learn`. Both need a screen."""

from argparse import Namespace
from functools import partial

from cli.commands.event_loop import run_until_stopped
from cli.context import Context
from cli.failure import Failure
from cli.i18n import _
from cli.screen.console import run_console
from cli.screen.scenes.menu import show_menu
from cli.words.invocation import program


def run(args: Namespace, context: Context) -> None:
    if not context.terminal.screen:
        raise Failure(
            _("The menu needs a terminal: try {iota} play --plain, or {iota} --help.").format(
                iota=program()
            )
        )
    run_until_stopped(run_console(context, show_menu))


def learn(args: Namespace, context: Context) -> None:
    if not context.terminal.screen:
        raise Failure(
            _("The tutorial needs a terminal: {iota} rules shows the rules as text.").format(
                iota=program()
            )
        )
    from cli.screen.scenes.exercise import show_exercise
    from cli.seat.tutorial import Tutorial

    run_until_stopped(run_console(context, partial(show_exercise, exercise=Tutorial(args.rules))))
