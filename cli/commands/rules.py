"""`iota rules`."""

import shutil
from argparse import Namespace

from wcwidth import wrap

from cli.context import Context
from cli.i18n import _
from cli.words.invocation import program
from cli.words.rules import duplicate_rules, rules_text
from cli.words.terms import RULES_NAMES
from engine import RULE_SETS


def run(args: Namespace, context: Context) -> None:
    other = next(name for name in RULE_SETS if name != args.rules)
    paragraphs = [
        f"{_('Iota')}. {_(RULES_NAMES[args.rules])}",
        *rules_text(args.rules),
        duplicate_rules(),
        _("For the other rule set: {iota} rules --rules {name}").format(iota=program(), name=other),
    ]
    width = max(20, min(shutil.get_terminal_size().columns - 1, 88))
    wrapped = (
        wrap(each, width, break_long_words=False, break_on_hyphens=False) for each in paragraphs
    )
    context.terminal.say("\n\n".join(map("\n".join, wrapped)))
