"""The saved games: to resume, to replay or to delete."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from cli.i18n import N_, _
from cli.parsing.join_line import Target
from cli.screen.console import Console
from cli.screen.dialogs import Dialog
from cli.screen.form import Form, Row
from cli.screen.scene import Action
from cli.screen.scenes.join import join_and_sit
from cli.screen.scenes.replay import show_replay
from cli.screen.scenes.table import sit_at
from cli.seat.joining import JoinRequest
from cli.seat.review import Review
from cli.words.listings import save_facts, tell_unreadable, when
from cli.words.problems import tell_problem
from cli.words.table import player_names
from cli.words.text import Text
from iota_net.errors import KeyElsewhere, Problem, TableError
from iota_net.opening import resume_game
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame, each_save, saves_of
from iota_net.storage.store import delete_file, delete_game

_SAVES_LISTED = 30


class SavesForm(Form):
    heading = N_("Resume or replay")

    def __init__(self, console: Console, saves: Sequence[SavedGame | TableError]) -> None:
        super().__init__(console)
        self._saves = list(saves)

    def rows(self) -> Sequence[Row]:
        return [self._row(save) for save in self._saves]

    def actions(self) -> Sequence[Action]:
        save = self._saves[min(self.at, len(self._saves) - 1)]
        delete = Action(("d", "backspace"), _("delete"), partial(self._ask, save))
        return [delete, *super().actions()]

    def _ask(self, save: SavedGame | TableError) -> None:
        sure = Action(("yes",), _("delete"), partial(self._delete, save), shown_as=_("y"))
        facts = save_facts(save.summary) if isinstance(save, SavedGame) else tell_unreadable([save])
        Dialog(self, _("Delete this game for good?"), [Text(facts)], [sure], width=56)

    def _delete(self, save: SavedGame | TableError) -> None:
        home = self.console.context.home
        try:
            if isinstance(save, SavedGame):
                delete_game(home, saves_of(home, save.id))
            else:
                delete_file(Path(save.detail))
        except TableError as error:
            self.remark = Text(tell_problem(error, in_menu=True), "fault")
            return
        if left := _latest(home):
            self._saves = left
        else:
            self.console.finish(self)

    def _row(self, save: SavedGame | TableError) -> Row:
        if isinstance(save, TableError):
            about = tell_problem(save, in_menu=True)
            return Row(_("cannot be read"), about, lambda: None, Path(save.detail).name)
        verb = _("resume") if save.summary.is_open else _("replay")
        offer = f"{verb}: {', '.join(player_names(save.summary.players))}"
        return Row(when(save.date), save_facts(save.summary), self.finishing(save), offer)


def _latest(home: Home) -> list[SavedGame | TableError]:
    return list(islice(each_save(home), _SAVES_LISTED))


async def show_saves(console: Console) -> None:
    home = console.context.home
    if not (saves := _latest(home)):
        raise TableError(Problem.NO_GAMES)
    save: SavedGame | None = await console.show(SavesForm(console, saves))
    if save and save.summary.is_open:
        try:
            session = await resume_game(home, BotOptions(), save.file)
        except KeyElsewhere as error:
            take = error.name if error.is_a_seat else None
            await join_and_sit(
                console, JoinRequest(Target(error.code or None), watch=True, take=take)
            )
        else:
            await sit_at(console, session)
    elif save:
        await show_replay(console, Review(save.load().log, save.owner.key))
