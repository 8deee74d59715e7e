"""The saved games: to resume, to replay or to delete."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from cli.app.damaged_saves import restore_damaged_saves
from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.join.flow import join_and_sit
from cli.app.join.request import JoinRequest
from cli.app.offers import Offer
from cli.app.popups import Confirmation
from cli.app.review.duplicate_review import review_of
from cli.app.review.replay import show_review
from cli.app.rows import Row
from cli.app.table.table import sit_at
from cli.app.waiting import wait_for
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.join_line import Target
from cli.people.matches import SavedMatch, by_match
from cli.words.listings import match_facts, save_facts, tell_unreadable, when
from cli.words.players import player_names
from cli.words.text import Text
from iota_net.background import in_background
from iota_net.errors import KeyElsewhere, Problem, TableError
from iota_net.opening import resume_game
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame, each_save, is_settled, saves_of
from iota_net.storage.store import delete_file, delete_game

_SAVES_LISTED = 30


class SavesForm(Form[tuple[SavedGame, bool]]):
    """Finishes with a save, and whether it is to be resumed."""

    def __init__(self, front_end: FrontEnd, saves: Sequence[SavedGame | TableError]) -> None:
        super().__init__(front_end)
        self.serving = self.profile.tables_with_guests()
        self._list(saves)

    @property
    def heading(self) -> str:
        return _("Resume or replay")

    def rows(self) -> Sequence[Row]:
        return [self._row(save) for save in self._saves]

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
        """A guest comes back to a table's game by its link, and can open no table themselves."""
        if self.profile.is_remote and not save.owner.local:
            return False
        match = self._matches.get(save.file)
        if match and save.id != match.games[0].id:
            return False
        table = save.summary.table
        latest = next(
            e for e in self._saves if isinstance(e, SavedGame) and e.summary.table == table
        )
        return save.summary.is_open or (table in self.serving and save.id == latest.id)

    def _ask_to_delete(self, save: SavedGame | TableError, _words: str) -> None:
        facts = save_facts(save.summary) if isinstance(save, SavedGame) else tell_unreadable([save])
        heading, delete = _("Delete this game for good?"), partial(self._delete, save)
        self.front_end.confirm(
            Confirmation(heading, (Text(facts),), _("delete"), delete, is_final=True)
        )

    def _delete(self, save: SavedGame | TableError) -> None:
        home = self.profile.records
        try:
            if isinstance(save, SavedGame):
                delete_game(home, saves_of(home, save.id))
                self.profile.delete_guests_copies(save.id)
            else:
                delete_file(Path(save.detail))
        except TableError as error:
            is_ours = error.problem is Problem.GAME_IN_USE and self.profile.is_remote
            in_use = _("A game of the table cannot be deleted while you are at that table.")
            self.explain(in_use if is_ours else self.profile.tell_failure(error))
            return
        if left := _latest(home):
            self._list(left)
        else:
            self.finish()

    def _row(self, save: SavedGame | TableError) -> Row:
        delete = Offer("delete", _("delete"), partial(self._ask_to_delete, save), "delete удалить")
        if isinstance(save, TableError):
            about, name = self.profile.tell_failure(save), Path(save.detail).name
            return Row(_("cannot be read"), about, lambda: None, name, offers=(delete,))
        goes_on, about = self._can_go_on(save), save_facts(save.summary)
        verb = _("resume") if goes_on else _("replay")
        if match := self._matches.get(save.file):
            verb += (
                f" {save.summary.match.game}/{match.standing.games}" if save.summary.match else ""
            )
            about = f"{match_facts(match)}." if save is match.games[0] else about
        if save.fault:
            about = self.profile.tell_failure(save.fault)
        offer = f"{verb}: {', '.join(player_names(save.summary.players))}"
        choose = partial(self.finish, (save, goes_on))
        return Row(when(save.date), about, choose, offer, offers=(delete,))


def _latest(home: Home) -> list[SavedGame | TableError]:
    return list(islice(each_save(home), _SAVES_LISTED))


async def show_saved_games(front_end: FrontEnd) -> None:
    home, text = front_end.profile.records, _("Going through the saved games...")
    reading = in_background(lambda: (restore_damaged_saves(front_end.profile), _latest(home)))
    if (found := await wait_for(front_end, text, reading)) is None:
        return
    restored, saves = found
    front_end.tell(Text(" ".join(restored), "fault"))
    if not saves and front_end.profile.is_remote:
        raise Failure(_("You have no saved games yet: choose Play against bots."))
    if not saves:
        raise TableError(Problem.NO_GAMES)
    if not (chosen := await front_end.show(form := SavesForm(front_end, saves))):
        return
    save, goes_on = chosen
    if not goes_on:
        is_secret = not is_settled(home, save)
        await show_review(
            front_end, review_of(save.load().log, save.owner.key, is_secret=is_secret)
        )
        return
    try:
        session = await resume_game(home, BotOptions(), save.file, serving=form.serving)
    except KeyElsewhere as error:
        take = error.name if error.is_a_seat else None
        request = JoinRequest(Target(error.code or None), watch=True, take=take)
        await join_and_sit(front_end, request)
    else:
        await sit_at(front_end, session)
