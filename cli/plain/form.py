"""A form as a numbered list. A row is chosen by its number, and a change says only its row."""

from collections.abc import Iterator, Sequence
from typing import Any

from cli.app.form import Form
from cli.app.rows import Row
from cli.i18n import _
from cli.parsing.text import first_word
from cli.plain.conversation import Conversation, place_among
from cli.words.text import Text

_LEAVING = ("back", "назад", "quit", "exit", "выход")
_LISTING = ("help", "?", "помощь", "справка")


class FormReader:
    def __init__(self, conversation: Conversation, form: Form[Any]) -> None:
        self._conversation, self._form = conversation, form
        self._said: list[str] = []

    async def talk(self) -> None:
        conversation, form = self._conversation, self._form
        while (line := await conversation.next_line(form, self._news)) is not None:
            with conversation.explaining():
                self._obey(line)
            if form.is_covered:
                self._said = []
        form.finish()

    def _news(self) -> Iterator[str]:
        form, said = self._form, self._said
        rows = [_in_words(number, row) for number, row in enumerate(form.rows(), 1)]
        notes = [each.text for each in (form.footnote(), *form.warnings()) if each.text]
        self._said = [
            form.heading,
            *(each.text for each in form.text() if each.text),
            *rows,
            *notes,
        ]
        yield from (line for line in self._said if line not in said)
        if form.remark.text:
            yield form.remark.text
            form.remark = Text("")
        if not said:
            yield _usage(form.rows())

    def _obey(self, line: str) -> None:
        form, rows, (word, rest) = self._form, self._form.rows(), first_word(line)
        labels = [row.label for row in rows]
        if word in _LEAVING:
            form.finish()
        elif word in _LISTING:
            self._said = []
        elif any(word in offer.words.split() for row in rows for offer in row.offers):
            for offer in rows[place_among(labels, rest)].offers:
                if word in offer.words.split():
                    offer.take("")
        elif line:
            form.open(rows[place_among(labels, line)])


def _in_words(number: int, row: Row) -> str:
    label = f"{row.label}: {row.value}" if row.value else row.label.rstrip("…")
    return f"{number}) {label.rstrip('.')}. {row.about}".rstrip()


def _usage(rows: Sequence[Row]) -> str:
    more = [f"{label} 1" for label in {offer.label: 0 for row in rows for offer in row.offers}]
    sentence = _("Type a number, or: {words}.")
    return sentence.format(words=", ".join([*more, _("help"), _("back")]))
