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
from cli.skill.matches import SavedMatch, by_match
from cli.words.listings import match_facts, save_facts, tell_unreadable, when
from cli.words.problems import tell_problem
from cli.words.table import player_names
from cli.words.text import Text
from iota_net.errors import KeyElsewhere, Problem, TableError
from iota_net.opening import resume_game
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame, each_save, is_settled, saves_of
from iota_net.storage.store import delete_file, delete_game

_SAVES_LISTED = 30


class SavesForm(Form):
    """Finishes with a save, and whether it is to be resumed."""

    heading = N_("Resume or replay")

    def __init__(self, console: Console, saves: Sequence[SavedGame | TableError]) -> None:
        super().__init__(console)
        self.serving = console.context.tables_with_guests()
        self._list(saves)

    def _list(self, saves: Sequence[SavedGame | TableError]) -> None:
        """The games of a match go together, the latest first."""
        self._saves: list[SavedGame | TableError] = []
        self._matches: dict[str, SavedMatch] = {}
        for each in by_match(save for save in saves if isinstance(save, SavedGame)):
            self._saves += each.games if isinstance(each, SavedMatch) else [each]
            if isinstance(each, SavedMatch):
                self._matches |= {game.file: each for game in each.games}
        for place, save in enumerate(saves):
            if isinstance(save, TableError):
                self._saves.insert(place, save)

    def _can_go_on(self, save: SavedGame) -> bool:
        match = self._matches.get(save.file)
        if match and save.id != match.games[0].id:
            return False
        table = save.summary.table
        latest = next(
            e for e in self._saves if isinstance(e, SavedGame) and e.summary.table == table
        )
        return save.summary.is_open or (table in self.serving and save.id == latest.id)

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
                self.console.context.delete_guests_copies(save.id)
            else:
                delete_file(Path(save.detail))
        except TableError as error:
            self.remark = Text(tell_problem(error, in_menu=True), "fault")
            return
        if left := _latest(home):
            self._list(left)
        else:
            self.console.finish(self)

    def _row(self, save: SavedGame | TableError) -> Row:
        if isinstance(save, TableError):
            about = tell_problem(save, in_menu=True)
            return Row(_("cannot be read"), about, lambda: None, Path(save.detail).name)
        goes_on, about = self._can_go_on(save), save_facts(save.summary)
        verb = _("resume") if goes_on else _("replay")
        if match := self._matches.get(save.file):
            verb += (
                f" {save.summary.match.game}/{match.standing.games}" if save.summary.match else ""
            )
            about = f"{match_facts(match)}." if save is match.games[0] else about
        offer = f"{verb}: {', '.join(player_names(save.summary.players))}"
        return Row(when(save.date), about, self.finishing((save, goes_on)), offer)


def _latest(home: Home) -> list[SavedGame | TableError]:
    return list(islice(each_save(home), _SAVES_LISTED))


async def show_saves(console: Console) -> None:
    home = console.context.home
    if not (saves := _latest(home)):
        raise TableError(Problem.NO_GAMES)
    if not (chosen := await console.show(form := SavesForm(console, saves))):
        return
    save, goes_on = chosen
    if goes_on:
        try:
            session = await resume_game(home, BotOptions(), save.file, serving=form.serving)
        except KeyElsewhere as error:
            take = error.name if error.is_a_seat else None
            await join_and_sit(
                console, JoinRequest(Target(error.code or None), watch=True, take=take)
            )
        else:
            await sit_at(console, session)
    else:
        is_secret = not is_settled(console.context.home, save)
        await show_replay(console, Review(save.load().log, save.owner.key, is_secret=is_secret))
