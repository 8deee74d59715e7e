"""The `iota` command: runs one command, and turns every way of failing into one sentence."""

import importlib
import os
import sys
import traceback
from contextlib import suppress

from cli import arguments
from cli.context import Context
from cli.failure import Failure
from cli.i18n import _
from cli.terminal import Terminal
from cli.words.problems import tell_problem
from iota_net.errors import TableError
from iota_net.storage.files import write_whole
from iota_net.storage.home import Home


def main(words: list[str] | None = None, terminal: Terminal | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    home, terminal = Home.default(), terminal or Terminal.of_process()
    terminal.ascii = "--ascii" in words or not terminal.can_write()
    context = Context(home, terminal)
    status = 1
    try:
        _run(context, words)
    except Failure as failure:
        sentence, status = str(failure), failure.status
    except TableError as error:
        sentence = tell_problem(error)
    except KeyboardInterrupt:
        sentence = _("Interrupted.")
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), terminal.output.fileno())
        return 0
    except Exception as error:
        sentence = _report_crash(home, error)
    else:
        return 0
    with suppress(OSError):  # the terminal may have gone
        terminal.warn(sentence)
    return status


def _run(context: Context, words: list[str]) -> None:
    context.choose_language()
    context.choose_language(arguments.parse_display(words).lang)
    args = arguments.parse(words)
    if fault := context.settings_file.fault:
        warning = _("The settings in {path} are ignored until they are mended: {fault}")
        context.terminal.warn(warning.format(path=context.settings_file.path, fault=fault))
    if args.version:
        from importlib.metadata import version

        context.terminal.say(f"iota {version('iota-lan')}")
        return
    module, function = args.run.split(".")
    getattr(importlib.import_module(f"cli.commands.{module}"), function)(args, context)


def _report_crash(home: Home, error: Exception) -> str:
    path = home.path / "crash.txt"
    with suppress(OSError):
        write_whole(path, traceback.format_exc().encode(errors="replace"))
    sentence = _("Iota has failed ({error}), with details in {path}; iota resume continues a game.")
    return sentence.format(error=type(error).__name__, path=path)
