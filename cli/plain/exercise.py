"""A lesson or a puzzle, line by line."""

from collections.abc import Iterable, Iterator

from cli.app.practice.exercise import Exercise
from cli.app.turn import TurnBuilder
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.parsing.text import first_word
from cli.plain.conversation import Conversation
from cli.words.readouts import read_board, read_hand, readout_for
from cli.words.rules import rules_text
from cli.words.terms import RULES_NAMES

_LEAVING = ("quit", "exit", "выход")
_RULES = ("rules", "правила")
_HELP = ("help", "?", "помощь")


class ExerciseReader:
    def __init__(self, conversation: Conversation, exercise: Exercise) -> None:
        self._conversation, self._exercise = conversation, exercise
        self._turn: TurnBuilder | None = None
        self._said: list[str] = []
        self._was_done = False

    async def talk(self) -> None:
        conversation, exercise = self._conversation, self._exercise
        while (line := await conversation.next_line(exercise, self._news)) is not None:
            with conversation.explaining(exercise.view.usage):
                conversation.say(*self._obey(line))
        exercise.finish()

    def _news(self) -> Iterator[str]:
        exercise, view = self._exercise, self._exercise.view
        text, position = (
            [e.text for e in view.text if e.text and e.style != "dim"],
            exercise.position,
        )
        counts = " ".join(each.text for each in view.text if each.style == "dim")
        is_new, is_first = self._turn is not exercise.turn, self._turn is None
        if is_new:
            yield f"{view.banner}. {_(RULES_NAMES[position.rules])}."
            yield from (*read_board(position.board), read_hand(position.hand))
        yield from (line for line in text if is_new or line not in self._said)
        if view.is_done and not (self._was_done or is_new) and view.lines_to_share:
            yield from (_("To copy and share:"), *view.lines_to_share)
        if view.is_done and (is_new or not self._was_done):
            yield f"{counts} {_('Type next for another.')}".lstrip()
        if is_new and view.teaches_controls:
            yield _("A move is a card and its cell, like this: Rc3@1,0, or: red circle 3 at 1,0.")
        if is_first:
            yield view.usage
        self._turn, self._said, self._was_done = exercise.turn, text, view.is_done

    def _obey(self, line: str) -> Iterable[str]:
        exercise, view, (word, rest) = self._exercise, self._exercise.view, first_word(line)
        offers = (each for each in (*view.offers, *view.typed_offers) if word in each.words.split())
        if not line:
            return ()
        if offer := next(offers, None):
            exercise.answer = None
            offer.take(rest.strip(" .!"))
            return [_("The answer: {move}").format(move=exercise.answer)] if exercise.answer else ()
        if readout := readout_for(word):
            return readout.read(exercise.position, rest, exercise.most_guide)
        if word in _RULES:
            return rules_text(exercise.position.rules)
        if word in _HELP:
            return [view.usage]
        if word in _LEAVING:
            exercise.finish()
            return ()
        exercise.judge(read_move(line))
        return [exercise.turn.remark.text] if exercise.turn.remark else ()
