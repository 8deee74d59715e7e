"""The main menu, and where each of its choices leads."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from cli.failure import Failure
from cli.i18n import N_, _
from cli.joining import JoinRequest
from cli.screen.console import Console
from cli.screen.scene import Action
from cli.screen.scenes.finding import join_and_sit
from cli.screen.scenes.new_game import BotsForm, HostForm, NewGameForm, SharedForm
from cli.screen.scenes.puzzle import show_puzzles
from cli.screen.scenes.saves import show_saves
from cli.screen.scenes.settings import has_name, show_settings
from cli.screen.scenes.stats import show_stats
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.tutorial import show_tutorial
from cli.screen.scenes.waiting import wait_for
from cli.screen.widgets.canvas import Text
from cli.screen.widgets.form import Form, Row
from cli.skill.practice import daily_practice, own_practice
from cli.ssh.access import USUAL_PORTS
from cli.words.problems import tell_problem
from iota_net.background import in_background
from iota_net.errors import TableError


class MenuForm(Form):
    """Finishes with what to do next."""

    heading = N_("Iota")

    def rows(self) -> Sequence[Row]:
        rows = [Row(_(label), _(about), self.finishing(flow)) for label, about, flow in CHOICES]
        return [*rows, Row(_("Quit"), "", self.finishing(None))]

    def way_out(self) -> Action:
        """Not Esc, of which one too many would end the program."""
        return Action(("q",), _("quit"), self.finishing(None))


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


async def _puzzles(console: Console) -> None:
    await show_puzzles(
        console, daily_practice(console.context.home, console.context.settings.rules)
    )


async def _own_puzzles(console: Console) -> None:
    finding = in_background(lambda: own_practice(console.context.home, lambda error: None))
    if practice := await wait_for(console, _("Going through the saved games..."), finding):
        await show_puzzles(console, practice)


async def _join(console: Console) -> None:
    if await has_name(console):
        await join_and_sit(console, JoinRequest())


async def _settings(console: Console) -> None:
    await show_settings(console, has_name=True)


CHOICES: tuple[tuple[str, str, Callable[[Console], Awaitable[None]]], ...] = (
    (
        N_("Play against bots"),
        N_("Start a game right now. New to Iota? Choose Learn first."),
        partial(_new_game, BotsForm),
    ),
    (N_("Learn"), N_("Ten small lessons teach the game in five minutes."), _learn),
    (N_("Share this keyboard"), N_("Take turns at this computer."), partial(_new_game, SharedForm)),
    (
        N_("Host a table"),
        N_("Invite people on this Wi-Fi. Each plays at their own computer."),
        partial(_new_game, HostForm),
    ),
    (N_("Join a table"), N_("Sit down at a table that someone on this Wi-Fi has opened."), _join),
    (N_("Puzzles"), N_("Find the best turn: today's puzzle, then as many as you like."), _puzzles),
    (N_("My misses"), N_("Try the worst turns of your finished games again."), _own_puzzles),
    (
        N_("Statistics"),
        N_("Wins, skill and head-to-head records, from your saved games."),
        show_stats,
    ),
    (N_("Resume or replay"), N_("Every game is saved after every move."), show_saves),
    (
        N_("Settings"),
        N_("Your name, the language, colour letters, the mouse and the bell."),
        _settings,
    ),
)
