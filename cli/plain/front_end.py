"""Plain mode as a front end: each activity has a reader, which talks while it is current."""

from collections.abc import Coroutine, Iterable, Sequence
from contextlib import suppress
from typing import Any

from cli.app.form import Form
from cli.app.front_end import Activity, Flow, FrontEnd
from cli.app.popups import Choice, Confirmation, Prompt, Sheet
from cli.app.practice.calendar import Calendar
from cli.app.practice.exercise import Exercise
from cli.app.review.replay import Replay
from cli.app.rows import Row, switch
from cli.app.standings.standings import Standings
from cli.app.table.table import Table
from cli.app.waiting import Waiting
from cli.context import Context
from cli.i18n import _
from cli.plain.conversation import Conversation
from cli.plain.exercise import ExerciseReader
from cli.plain.form import FormReader
from cli.plain.table import TableReader
from cli.terminal import ReaderGone
from cli.words.readouts import read_unseen
from cli.words.text import Text


class PlainFrontEnd(FrontEnd):
    redraws = False

    def __init__(self, context: Context, *, has_input: bool) -> None:
        super().__init__(context)
        self._context, self._say = context, context.terminal.say
        self._conversation = Conversation(
            context.terminal, lambda: self.current, has_input=has_input
        )
        self.can_ask = self._conversation.is_typed
        self._announced: Activity[Any] | None = None

    def choose(self, choice: Choice) -> None:
        self._conversation.choose(choice)

    def ask(self, prompt: Prompt) -> None:
        self._conversation.ask(prompt)

    def confirm(self, confirmation: Confirmation) -> None:
        """At a table a script means what it says, and is only warned."""
        if self.can_ask or not isinstance(self.current, Table):
            self._conversation.confirm(confirmation)
        else:
            self._say(*(each.text for each in confirmation.text if each.style == "fault"))
            confirmation.confirm()

    def read(self, sheet: Sheet) -> None:
        heading = [sheet.heading] if sheet.is_to_copy else []
        self._say(*heading, *(each.text for each in sheet.text), *read_unseen(sheet.cards or ()))

    def tell(self, line: Text) -> None:
        if line.text:
            self._say(line.text)

    def refresh(self) -> None:
        waiting = self.in_sight
        if isinstance(waiting, Waiting) and waiting is not self._announced:
            self._announced = waiting
            self._say(*([waiting.text] if waiting.is_news or self.can_ask else []))
        self._conversation.wake()

    def say_at_exit(self, lines: Sequence[str]) -> None:
        with suppress(ReaderGone):
            self._say(*lines)

    def own_settings(self) -> Sequence[Row]:
        context = self._context
        symbols = _("Only ASCII, for when the shapes come out wrong.")
        bell, ring = _("Rings when it is your turn."), context.settings_file.setter("bell")
        return [
            switch(_("Plain symbols"), symbols, context.settings.ascii, context.use_plain_symbols),
            switch(_("Bell"), bell, context.settings.bell, ring),
        ]

    def _begin(self, activity: Activity[Any]) -> None:
        if talk := self._talk_for(activity):
            activity.beside(talk)

    def _end(self, activity: Activity[Any]) -> None:
        """Its reader ends with it."""

    def _talk_for(self, activity: Activity[Any]) -> Coroutine[Any, Any, None] | None:
        match activity:
            case Table():
                return TableReader(self._conversation, activity).talk()
            case Exercise():
                return ExerciseReader(self._conversation, activity).talk()
            case Replay() | Calendar() | Standings(is_at_table=True):
                return self._read_out(activity, activity.in_words())
            case Form():
                return FormReader(self._conversation, activity).talk()
        return None

    async def _read_out(self, activity: Activity[Any], lines: Iterable[str]) -> None:
        self._say(*lines)
        activity.finish()


async def run_plain(context: Context, flow: Flow, *, has_input: bool = True) -> None:
    await flow(PlainFrontEnd(context, has_input=has_input))
