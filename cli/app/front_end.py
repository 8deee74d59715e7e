"""The contract between the application and whatever shows it.

Activities lie on one another like windows: a flow shows one and waits for it to finish, and that
one may start a flow of its own, which covers it. The player is at the `current` one, normally the
topmost. A table that needs its player can `call_back`, and is then current without disturbing
those above it, so that `go_back` finds them as they were left.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Generic, TypeVar

from cli.app.popups import Choice, Confirmation, Prompt, Sheet
from cli.app.profile import Profile
from cli.app.rows import Row
from cli.failure import Failure
from cli.words.text import Text
from iota_net.errors import TableError

T = TypeVar("T")
Flow = Callable[["FrontEnd"], Coroutine[Any, Any, object]]


class FrontEnd(ABC):
    can_ask = True
    """A person is there to answer. False for a pipe, which no question must hold up."""
    redraws = True
    """It can show something that keeps changing. Plain mode says each thing once."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._shown: list[Activity[Any]] = []
        self._called_back: Activity[Any] | None = None
        self._is_asleep = False

    @abstractmethod
    def choose(self, choice: Choice) -> None: ...

    @abstractmethod
    def ask(self, prompt: Prompt) -> None: ...

    @abstractmethod
    def confirm(self, confirmation: Confirmation) -> None: ...

    @abstractmethod
    def read(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def tell(self, line: Text) -> None:
        """In passing, wherever the player is. An empty line is not shown."""

    @abstractmethod
    def refresh(self) -> None:
        """What the current activity shows may have changed."""

    @abstractmethod
    def say_at_exit(self, lines: Sequence[str]) -> None:
        """What the player should still see once the program has ended."""

    @abstractmethod
    def _begin(self, activity: "Activity[Any]") -> None:
        """Makes whatever draws it."""

    @abstractmethod
    def _end(self, activity: "Activity[Any]") -> None: ...

    def own_settings(self) -> Sequence[Row]:
        """Those that mean something only to this front end."""
        return ()

    @property
    def current(self) -> "Activity[Any] | None":
        """None for the moment in which a flow is between two activities."""
        if self._called_back:
            return self._called_back
        top = self._shown[-1] if self._shown else None
        return None if top is None or top.is_covered or top.is_finished else top

    @property
    def in_sight(self) -> "Activity[Any] | None":
        """The `current` one, unless it is expected to be over before anyone could read it."""
        current = self.current
        return current if current and current.is_worth_showing else None

    @property
    def is_asleep(self) -> bool:
        """The device is locked, or out of reach."""
        return self._is_asleep

    @is_asleep.setter
    def is_asleep(self, is_asleep: bool) -> None:
        if is_asleep != self._is_asleep:
            self._is_asleep = is_asleep
            self.moved()

    @property
    def waiting_below(self) -> "Activity[Any] | None":
        """One that needs the player, who has gone on to something else."""
        below = self._shown[: self._shown.index(self.current)] if self.current else ()
        return next((each for each in below if each.needs_player), None)

    @property
    def lowest(self) -> "Activity[Any] | None":
        return self._shown[0] if self._shown else None

    def call_back(self, activity: "Activity[Any]") -> None:
        """Of two that call, the one that lies lower is the one that others wait for."""
        lower = self._shown[: self._shown.index(activity)] if activity in self._shown else None
        if activity.is_covered and lower is not None and self._called_back not in lower:
            self._called_back = activity
            self.moved()

    def go_back(self) -> None:
        """To wherever the player was before they were called back."""
        self._called_back = None
        self.moved()

    def moved(self) -> None:
        """The player may now be at another activity."""
        for activity in self._shown:
            activity.follow_player()
        self.refresh()

    async def show(self, activity: "Activity[T]") -> T | None:
        """Until it finishes. Whatever it has started ends with it."""
        self._shown.append(activity)
        self._begin(activity)
        try:
            activity.begin()
            self.moved()
            return await activity.outcome()
        finally:
            self._shown.remove(activity)
            if self._called_back is activity:
                self._called_back = None
            self._end(activity)
            await activity.end_tasks()
            self.moved()


class Activity(Generic[T]):
    """Something that fills a front end until it finishes. It is shown once."""

    is_worth_showing = True

    def __init__(self, front_end: FrontEnd) -> None:
        self.front_end, self.profile = front_end, front_end.profile
        self._finished = asyncio.Event()
        self._result: T | None = None
        self._error: BaseException | None = None
        self._tasks: set[asyncio.Task[object]] = set()
        self._cover: asyncio.Task[object] | None = None

    def begin(self) -> None:
        """It has just been put on show."""

    def follow_player(self) -> None:
        """The player has gone to another activity, come back, fallen asleep or woken."""

    def finish(self, result: T | None = None) -> None:
        if not self.is_finished:
            self._result = result
            self._finished.set()

    async def outcome(self) -> T | None:
        await self._finished.wait()
        if self._error:
            raise self._error
        return self._result

    @property
    def is_finished(self) -> bool:
        return self._finished.is_set()

    @property
    def needs_player(self) -> bool:
        """Other people are waiting for them there."""
        return False

    @property
    def is_covered(self) -> bool:
        return self._cover is not None

    def beside(self, work: Coroutine[Any, Any, object]) -> "asyncio.Task[object]":
        """Runs it for as long as this activity is shown. If it fails, so does the activity."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._note_end)
        return task

    def cover_with(self, flow: Flow) -> None:
        """In place of any flow that covers this activity now. A failure of it is explained."""

        async def run(earlier: asyncio.Task[object] | None) -> None:
            if earlier:
                earlier.cancel()
                await asyncio.wait([earlier])
            self.front_end.go_back()
            try:
                await flow(self.front_end)
            except (Failure, TableError) as error:
                self.explain(self.profile.tell_failure(error))

        self._cover = self.beside(run(self._cover))

    def explain(self, sentence: str) -> None:
        """Why something could not be done."""
        self.front_end.tell(Text(sentence, "fault"))

    async def end_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _note_end(self, task: "asyncio.Task[object]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self.is_finished:
            self._error = error
            self.finish()
        if task is self._cover:
            self._cover = None
            self.front_end.moved()
