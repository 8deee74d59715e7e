"""Bare `iota`, and `iota learn`."""

from argparse import Namespace
from functools import partial

from cli.app.menu import show_menu
from cli.commands.front_ends import run_flow
from cli.context import Context
from cli.failure import Failure
from cli.i18n import _
from cli.words.invocation import program


def run(args: Namespace, context: Context) -> None:
    """Without a terminal, no command is more likely a slip than a wish for the menu."""
    if not (context.terminal.screen or args.plain):
        sentence = _("The menu needs a terminal: try {iota} --plain, or {iota} --help.")
        raise Failure(sentence.format(iota=program()))
    run_flow(args, context, show_menu)


def learn(args: Namespace, context: Context) -> None:
    from cli.app.practice import tutorial

    run_flow(args, context, partial(tutorial.learn, rules=args.rules))
