"""The main menu, and where each of its choices leads."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from cli.failure import Failure
from cli.games.review import Review
from cli.i18n import N_, _
from cli.joining import JoinRequest
from cli.screen.console import Console
from cli.screen.scene import Action
from cli.screen.scenes.finding import join_and_sit
from cli.screen.scenes.new_game import BotsForm, HostForm, NewGameForm, SharedForm
from cli.screen.scenes.replay import show_replay
from cli.screen.scenes.settings import has_name, show_settings
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.tutorial import show_tutorial
from cli.screen.widgets.canvas import Text
from cli.screen.widgets.form import Form, Row
from cli.ssh.access import USUAL_PORTS
from cli.typed.join_line import Target
from cli.words.listings import save_facts, when
from cli.words.problems import tell_problem
from cli.words.table import player_names
from iota_net.errors import KeyElsewhere, Problem, TableError
from iota_net.opening import resume_game
from iota_net.session import BotOptions
from iota_net.storage.saves import SavedGame, each_save

_SAVES_LISTED = 30


class MenuForm(Form):
    """Finishes with what to do next."""

    heading = N_("Iota")

    def rows(self) -> Sequence[Row]:
        rows = [Row(_(label), _(about), self.finishing(flow)) for label, about, flow in CHOICES]
        return [*rows, Row(_("Quit"), "", self.finishing(None))]

    def way_out(self) -> Action:
        """Not Esc, of which one too many would end the program."""
        return Action(("q",), _("quit"), self.finishing(None))


class SavesForm(Form):
    heading = N_("Resume or replay")

    def __init__(self, console: Console, saves: Sequence[SavedGame | TableError]) -> None:
        super().__init__(console)
        self._saves = saves

    def rows(self) -> Sequence[Row]:
        return [self._row(save) for save in self._saves]

    def _row(self, save: SavedGame | TableError) -> Row:
        if isinstance(save, TableError):
            about = tell_problem(save, in_menu=True)
            return Row(_("cannot be read"), about, lambda: None, Path(save.detail).name)
        verb = _("resume") if save.summary.is_open else _("replay")
        offer = f"{verb}: {', '.join(player_names(save.summary.players))}"
        return Row(when(save.date), save_facts(save.summary), self.finishing(save), offer)


async def show_menu(console: Console) -> None:
    menu = MenuForm(console)
    while flow := await console.show(menu):
        menu.remark = Text("")
        try:
            await flow(console)
        except TableError as error:
            menu.remark = Text(tell_problem(error, in_menu=True), "fault")
        except Failure as failure:
            menu.remark = Text(str(failure), "fault")
        if flow is _learn:
            menu.point(0)  # on to a game


async def _new_game(kind: type[NewGameForm], console: Console) -> None:
    if await has_name(console) and await console.show(form := kind(console)):
        await sit_at(console, await form.open(), USUAL_PORTS if form.has_ssh else ())


async def _learn(console: Console) -> None:
    await show_tutorial(console, console.context.settings.rules)


async def _join(console: Console) -> None:
    if await has_name(console):
        await join_and_sit(console, JoinRequest())


async def _saved(console: Console) -> None:
    home = console.context.home
    if not (saves := list(islice(each_save(home), _SAVES_LISTED))):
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
        await show_replay(console, Review(save.load().log))


async def _settings(console: Console) -> None:
    await show_settings(console, has_name=True)


CHOICES: tuple[tuple[str, str, Callable[[Console], Awaitable[None]]], ...] = (
    (
        N_("Play against bots"),
        N_("Start a game right now. New to Iota? Choose Learn first."),
        partial(_new_game, BotsForm),
    ),
    (N_("Learn"), N_("Seven small puzzles teach the game in five minutes."), _learn),
    (N_("Share this keyboard"), N_("Take turns at this computer."), partial(_new_game, SharedForm)),
    (
        N_("Host a table"),
        N_("Invite people on this Wi-Fi. Each plays at their own computer."),
        partial(_new_game, HostForm),
    ),
    (N_("Join a table"), N_("Sit down at a table that someone on this Wi-Fi has opened."), _join),
    (N_("Resume or replay"), N_("Every game is saved after every move."), _saved),
    (
        N_("Settings"),
        N_("Your name, the language, colour letters, the mouse and the bell."),
        _settings,
    ),
)
