import ast
import gettext
import io
import re
import string

import pytest

from cli.i18n import Language
from cli.words import amendments, problems, refusals, turns
from cli.words.notices import tell_notice
from engine import Flaw, Misread, Reason
from iota_net.errors import Problem
from iota_net.protocol.messages import Outcome
from iota_net.status import Event, Notice
from tests.tools import translations


@pytest.fixture
def russian():
    Language().use("ru")
    yield
    Language().use("en")


def fields(text):
    named = {field for _, field, _, _ in string.Formatter().parse(text) if field is not None}
    return named | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


def test_every_message_is_translated_with_the_same_fields():
    catalogue = translations.catalogue()
    assert [message.id for message in catalogue if message.id] == translations.messages_in_source()
    for message in list(catalogue)[1:]:
        english = message.id[0] if message.pluralizable else message.id
        for text in message.string if message.pluralizable else [message.string]:
            assert text, f"untranslated: {english}"
            assert fields(text) == fields(english)


def test_the_compiled_catalogue_is_up_to_date():
    def entries(data):
        return {k: v for k, v in gettext.GNUTranslations(io.BytesIO(data))._catalog.items() if k}

    fresh = translations.compiled(translations.catalogue())
    assert entries(translations.MO.read_bytes()) == entries(fresh)


def test_no_sentence_in_the_source_bypasses_gettext():
    marked = {
        text
        for m in translations.messages_in_source()
        for text in ([m] if isinstance(m, str) else m)
    }
    for path in translations.SOURCE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                is_sentence = re.match(r"[A-Z][a-z]+ [a-z]+", node.value) and node not in docstrings
                assert not is_sentence or node.value in marked, f"{path}: {node.value}"


@pytest.mark.usefixtures("russian")
def test_russian_plurals():
    assert [turns.points(n) for n in (1, 3, 11, 22, 208)] == [
        "1 очко",
        "3 очка",
        "11 очков",
        "22 очка",
        "208 очков",
    ]


def test_every_code_has_a_sentence_of_its_own():
    assert len(set(problems._PROBLEMS.values())) == len(Problem)
    texts = {Event.TOOK_BOTS_SEAT: "easy", Event.TABLE_SAID: "lapsed", Event.NOT_GRANTED: "lapsed"}
    texts |= {Event.GUIDE_CHOSEN: "cells", Event.GUIDE_LIMITED: "cells"}
    events = set(Event) - {Event.EARLIER_CHAT}  # which reads as it did when it was said
    assert len({tell_notice(Notice(e, text=texts.get(e, ""))) for e in events}) == len(events)
    assert set(amendments.OUTCOMES) == set(Outcome) - {Outcome.DONE}
    assert set(refusals._REASONS) == set(Reason) - {Reason.MISMATCH}
    assert (set(refusals._MISREADINGS), set(refusals._FLAWS)) == (set(Misread), set(Flaw))
