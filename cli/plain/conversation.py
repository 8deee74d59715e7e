"""What is said and typed in plain mode. Each line goes to the open question, if there is one."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from cli.app.front_end import Activity
from cli.app.popups import Choice, Confirmation, Prompt
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.text import first_word, read_answer
from cli.plain.lines import Lines
from cli.terminal import Terminal
from cli.words.refusals import explain
from engine import IllegalMove, NotationError


class _OpenQuestion(NamedTuple):
    asker: Activity[Any] | None
    ask_again: Callable[[], None]
    answer: Callable[[str], object]
    """Raises `Failure` if the line is no answer."""
    stands: Callable[[], object]


class Conversation:
    def __init__(
        self, terminal: Terminal, current: Callable[[], Activity[Any] | None], *, has_input: bool
    ) -> None:
        self.say, self._current, self._output = terminal.say, current, terminal.output
        self.has_input, self.is_typed = has_input, has_input and terminal.is_typed
        self._lines = Lines(terminal)
        self._question: _OpenQuestion | None = None
        self._moved: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def wake(self) -> None:
        """Another activity may be current, or have something new to say."""
        self._moved.set_result(None)
        self._moved = asyncio.get_running_loop().create_future()

    def ring(self) -> None:
        if self.is_typed:
            self._output.write("\a")

    def choose(self, choice: Choice) -> None:
        labels = list(choice.options)

        def answer(line: str) -> None:
            if line:
                choice.options[labels[place_among(labels, line)]]()

        self.say(choice.heading, *(each.text for each in choice.text if each.text))
        for number, label in enumerate(labels, 1):
            self.say(f"{number}) {label.removeprefix(f'{number}. ')}")
        self._open(_("Type a number, or just Enter to give up:"), answer, choice.stands)

    def ask(self, prompt: Prompt) -> None:
        self._open(f"{prompt.advice} {prompt.label}".lstrip(), prompt.accept, prompt.stands)

    def confirm(self, asked: Confirmation) -> None:
        instead = asked.instead

        def answer(line: str) -> None:
            if instead and first_word(line)[0] in instead.words.split():
                instead.take("")
            elif line and (is_yes := read_answer(line)) is None:
                raise Failure("")
            elif line and is_yes:
                asked.confirm()

        sentences = [asked.heading, *(each.text for each in asked.text), _("Type yes or no.")]
        if instead:
            sentences.append(_("Or type {word}.").format(word=instead.label))
        self._open(" ".join(sentences), answer, asked.stands)

    async def next_line(
        self, reader: Activity[Any], news: Callable[[], Iterable[str]] = tuple
    ) -> str | None:
        """For that activity, once it is current. None when the input has ended.

        `news` gives whatever it has to say before a line is wanted. Cancelling loses no line.
        """
        while True:
            await self.finish_questions(reader)
            self.say(*news())
            if self._question is None and await self._has_line_for(reader):
                line = self._lines.take()
                if not isinstance(line, Failure):
                    return line
                self.say(str(line))

    async def finish_questions(self, reader: Activity[Any]) -> None:
        """Returns when that activity is current, and has no question open."""
        while self._current() is not reader or self._question:
            if self._current() is not reader:
                await asyncio.wait([self._moved])
            elif self._question and self._question.asker is not reader:
                self._question = None
            elif await self._has_line_for(reader):
                self._answer(self._lines.take())

    @contextmanager
    def explaining(self, usage: str = "") -> Iterator[None]:
        """Whatever is wrong with what was typed. `usage` follows a line that cannot be read."""
        try:
            yield
        except Failure as failure:
            self.say(str(failure))
        except IllegalMove as error:
            self.say(explain(error))
        except NotationError as error:
            self.say(f"{explain(error)} {usage}".rstrip())

    async def _has_line_for(self, reader: Activity[Any]) -> bool:
        """Waits for one, or until something has changed."""
        arrival = self._lines.arrival
        awaited: list[asyncio.Future[Any]] = [arrival, self._moved]
        await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        return arrival.done() and self._current() is reader

    def _open(
        self, question: str, answer: Callable[[str], object], stands: Callable[[], object]
    ) -> None:
        self._question = _OpenQuestion(self._current(), lambda: self.say(question), answer, stands)
        self.say(question)

    def _answer(self, line: str | Failure | None) -> None:
        question, self._question = self._question, None
        if question is None or line is None:
            return
        if not question.stands():
            self.say(_("That has gone by, so nothing was done."))
            return
        try:
            if isinstance(line, Failure):
                raise line
            question.answer(line)
        except Failure as failure:
            self.say(*filter(None, [str(failure)]))
            self._question = question
            question.ask_again()


def place_among(labels: Sequence[str], line: str) -> int:
    """Of the one whose number, or whole label, was typed. Raises `Failure`."""
    typed = line.rstrip(".)…").casefold()
    for place, label in enumerate(labels):
        if typed in (str(place + 1), label.rstrip("…").casefold()):
            return place
    raise Failure(_("Type a number from 1 to {n}.").format(n=len(labels)))
