"""The main menu. `menu_choices` is imported only after a choice, to draw the first frame sooner."""

from collections.abc import Sequence
from importlib import import_module

from cli.failure import Failure
from cli.i18n import N_, _
from cli.screen.console import Console
from cli.screen.scene import Action
from cli.screen.widgets.canvas import Text
from cli.screen.widgets.form import Form, Row
from cli.words.problems import tell_problem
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
            await getattr(import_module("cli.screen.scenes.menu_choices"), flow)(console)
        except TableError as error:
            menu.remark = Text(tell_problem(error, in_menu=True), "fault")
        except Failure as failure:
            menu.remark = Text(str(failure), "fault")
        if flow == "learn":
            menu.point(0)  # on to a game


CHOICES: tuple[tuple[str, str, str], ...] = (
    (
        N_("Play against bots"),
        N_("Start a game right now. New to Iota? Choose Learn first."),
        "bots",
    ),
    (N_("Learn"), N_("Ten small lessons teach the game in five minutes."), "learn"),
    (N_("Share this keyboard"), N_("Take turns at this computer."), "shared"),
    (
        N_("Host a table"),
        N_("Invite people on this Wi-Fi. Each plays at their own computer."),
        "host",
    ),
    (N_("Join a table"), N_("Sit down at a table that someone on this Wi-Fi has opened."), "join"),
    (N_("Puzzles"), N_("Find the best turn: today's puzzle, then as many as you like."), "puzzles"),
    (N_("My misses"), N_("Try the worst turns of your finished games again."), "own_puzzles"),
    (
        N_("Statistics"),
        N_("Wins, skill and head-to-head records, from your saved games."),
        "stats",
    ),
    (N_("Resume or replay"), N_("Every game is saved after every move."), "saves"),
    (
        N_("Settings"),
        N_("Your name, the language, colour letters, the mouse and the bell."),
        "settings",
    ),
)
