"""The rules, to look up."""

from cli.app.popups import Section, Sheet
from cli.i18n import _
from cli.words.rules import ABOUT_LINES, rules_text, rules_under_headings
from cli.words.terms import RULES_NAMES
from cli.words.text import Text
from engine.notation import parse_hand

_CHAINS = (parse_hand("Rc1 Rs2 Rt3 Rx4"), parse_hand("Rt2 Gt2 Bt2 Ot2"))


def rules_sheet(rules: str, *, duplicate: bool = False) -> Sheet:
    sections = (
        Section(heading, text, _CHAINS if number == ABOUT_LINES else ())
        for number, (heading, text) in enumerate(rules_under_headings(rules, duplicate=duplicate))
    )
    text = tuple(map(Text, rules_text(rules, duplicate=duplicate)))
    return Sheet(_(RULES_NAMES[rules]), text, sections=tuple(sections))
