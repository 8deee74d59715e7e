"""A form is a list of rows to choose from or to change. Every front end can draw any form."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from cli.app.front_end import Activity, Flow, FrontEnd
from cli.app.popups import Choice, Prompt
from cli.app.rows import Row
from cli.i18n import _
from cli.words.text import Text

T = TypeVar("T")


class Form(Activity[T]):
    """It is asked for its rows at each drawing, so they may change. Going back gives None."""

    is_outermost = False
    """Leaving it ends the program, which a key too many must not do."""

    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__(front_end)
        self.remark = Text("")
        """On the last thing that was tried. It goes when the player turns to another row."""
        self.at = 0
        """The row that the player is at, for a front end that points at one."""

    @property
    def heading(self) -> str:
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def text(self) -> Sequence[Text]:
        """To read before the rows."""
        return ()

    def footnote(self) -> Text:
        return Text("")

    def warnings(self) -> Sequence[Text]:
        unsaved = "" if self.profile.is_remote else self.profile.settings_file.unsaved
        return [Text(unsaved, "fault")] if unsaved else []

    def take_text(self, begun: str) -> bool:
        """The player has begun to type, or has pasted, with no field open. Whether that serves."""
        return False

    def open(self, row: Row) -> None:
        """For a front end that cannot step through many values: they are listed instead."""
        self.remark = Text("")
        if len(row.values) > 2 and not row.has_own_list:
            at = [*row.values].index(row.value)
            self.front_end.choose(Choice(row.label, row.values, (Text(row.about),), at))
        else:
            row.press()

    def explain(self, sentence: str) -> None:
        self.remark = Text(sentence, "fault")

    def leading_to(self, flow: Flow) -> Callable[[], None]:
        return partial(self.cover_with, flow)

    def group(self, label: str, about: str, rows: Callable[[], Sequence[Row]]) -> Row:
        """One row that stands for several, which are a step away."""

        async def show(front_end: FrontEnd) -> None:
            await front_end.show(_GroupForm(front_end, label, rows, self.footnote))

        return Row(f"{label}…", about, self.leading_to(show))


class _GroupForm(Form[None]):
    def __init__(
        self,
        front_end: FrontEnd,
        heading: str,
        rows: Callable[[], Sequence[Row]],
        footnote: Callable[[], Text],
    ) -> None:
        super().__init__(front_end)
        self._heading, self._rows, self._footnote = heading, rows, footnote

    @property
    def heading(self) -> str:
        return self._heading

    def rows(self) -> Sequence[Row]:
        return [*self._rows(), Row(_("Done"), "", self.finish, is_leading=True)]

    def footnote(self) -> Text:
        return self._footnote()


class _OptionsForm(Form[T]):
    def __init__(
        self, front_end: FrontEnd, heading: str, text: str, options: Mapping[str, T]
    ) -> None:
        super().__init__(front_end)
        self._heading, self._text, self._options = heading, text, options

    @property
    def heading(self) -> str:
        return self._heading

    def text(self) -> Sequence[Text]:
        return [Text(self._text)]

    def rows(self) -> Sequence[Row]:
        return [Row(label, "", partial(self.finish, each)) for label, each in self._options.items()]


class _QuestionForm(Form[T]):
    def __init__(
        self, front_end: FrontEnd, heading: str, text: str, label: str, read: Callable[[str], T]
    ) -> None:
        super().__init__(front_end)
        self._heading = heading
        self._prompt = Prompt(label, lambda line: self.finish(read(line)), heading, text)

    @property
    def heading(self) -> str:
        return self._heading

    def rows(self) -> Sequence[Row]:
        return [Row(self._prompt.label, "", self.begin, is_field=True)]

    def begin(self) -> None:
        self.front_end.ask(self._prompt)


async def one_of(
    front_end: FrontEnd, heading: str, text: str, options: Mapping[str, T]
) -> T | None:
    """None if the player goes back."""
    return await front_end.show(_OptionsForm(front_end, heading, text, options))


async def answer_to(
    front_end: FrontEnd, heading: str, text: str, label: str, read: Callable[[str], T]
) -> T | None:
    """`read` makes it from the line that is typed, or raises `Failure`."""
    return await front_end.show(_QuestionForm(front_end, heading, text, label, read))
