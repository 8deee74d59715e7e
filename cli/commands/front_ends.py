"""Runs a flow on whichever front end suits the terminal. The other is never imported."""

from argparse import Namespace

from cli.app.front_end import Flow
from cli.commands.event_loop import run_until_stopped
from cli.context import Context


def is_plain(args: Namespace, context: Context) -> bool:
    return bool(args.plain) or not context.terminal.screen


async def show(args: Namespace, context: Context, flow: Flow) -> None:
    if is_plain(args, context):
        from cli.plain.front_end import run_plain

        await run_plain(context, flow, has_input=not getattr(args, "autoplay", None))
    else:
        from cli.screen.front_end import run_screen

        await run_screen(context, flow)


def run_flow(args: Namespace, context: Context, flow: Flow) -> None:
    run_until_stopped(show(args, context, flow))
