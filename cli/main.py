"""The `iota` command: runs one command, and turns every way of failing into one sentence."""

import os
import sys
from contextlib import suppress

from cli import arguments
from cli.commands.dispatch import command_for, let_guests_in
from cli.context import Context
from cli.crash import write_crash_report
from cli.failure import Failure
from cli.i18n import _
from cli.terminal import ReaderGone, Terminal
from cli.words.invocation import program
from cli.words.problems import tell_problem
from iota_net.errors import TableError
from iota_net.storage.home import Home

_READING_SAVES = ("resume", "games", "stats", "replay")


def main(words: list[str] | None = None, terminal: Terminal | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    home, terminal = Home.default(), terminal or Terminal.of_process()
    terminal.ascii = "--ascii" in words
    context = Context(home, terminal)
    sentence, status = "", 0
    try:
        _run(context, words)
    except SystemExit:  # argparse has shown the help
        pass
    except Failure as failure:
        sentence, status = str(failure), failure.status
    except TableError as error:
        sentence, status = tell_problem(error), 1
    except KeyboardInterrupt:
        sentence, status = _("Interrupted."), 1
    except ReaderGone:
        pass
    except Exception as error:
        sentence, status = _tell_of_crash(home, error), 1
    with suppress(OSError):  # the terminal may have gone
        if sentence:
            terminal.warn(sentence)
    terminal.drain()
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream:
                stream.flush()
        except OSError:  # Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _run(context: Context, words: list[str]) -> None:
    context.choose_language()
    context.choose_language(arguments.parse_display(words).lang)
    args = arguments.parse(words)
    if context.settings_file.faults:
        context.settings_file.load()  # to have them told in the player's language
    for fault in context.settings_file.faults:
        context.terminal.warn(fault)
    if args.version:
        from importlib.metadata import version

        context.terminal.say(f"iota {version('iota-lan')}")
        return
    context.guide_for_now = args.guide
    let_guests_in(context)
    if args.command in _READING_SAVES:
        from cli.app.damaged_saves import restore_damaged_saves  # the menu does not need it

        for sentence in restore_damaged_saves(context):
            context.terminal.warn(sentence)
    command_for(args.command)(args, context)


def _tell_of_crash(home: Home, error: Exception) -> str:
    sentence, path = _("Iota has failed ({error}); {iota} resume continues a game."), None
    with suppress(OSError):
        path = write_crash_report(home, error)
        sentence = _(
            "Iota has failed ({error}), with details in {path}; {iota} resume continues a game."
        )
    return sentence.format(error=type(error).__name__, path=path, iota=program())
