"""Brings the Russian catalogue into line with the source, and compiles it.

Run it after changing a message, fill in the empty entries of the .po file, and run it again.
"""

import ast
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[2] / "cli"
PO = SOURCE / "locale/ru/LC_MESSAGES/iota.po"
MARKS = ("_", "N_", "ngettext")
MO = PO.with_suffix(".mo")


def messages_in_source():
    """A message with a plural is a pair."""
    found = []
    for path in sorted(SOURCE.rglob("*.py")):
        # Not Babel's extractor, which before Python 3.12 misses the calls inside f-strings.
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in MARKS]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = [arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant)]
            found += [tuple(texts)] if len(texts) == 2 else texts
    return list(dict.fromkeys(found))


def catalogue():
    with PO.open("rb") as file:
        return read_po(file, locale="ru")


def compiled(translations):
    data = io.BytesIO()
    write_mo(data, translations)
    return data.getvalue()


def main():
    old = catalogue()
    new = Catalog(
        "ru",
        project="iota-lan",
        version="1",
        header_comment="# Iota in Russian.",
        fuzzy=False,
        creation_date=old.creation_date,
        revision_date=old.creation_date,
        last_translator="iota-lan",
        language_team="iota-lan",
        msgid_bugs_address=" ",
    )
    for message in messages_in_source():
        known = old.get(message)
        new.add(message, known.string if known else None).flags.clear()
        if not known or not known.string:
            print("untranslated:", message)
    with PO.open("wb") as file:
        write_po(file, new, width=100)
    MO.write_bytes(compiled(catalogue()))


if __name__ == "__main__":
    main()
