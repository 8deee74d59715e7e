"""The main menu. `menu_flows` is imported only after a choice, to draw the first frame sooner."""

from collections.abc import Sequence
from contextlib import suppress

from cli.failure import Failure
from cli.i18n import N_, _
from cli.screen.console import Console
from cli.screen.form import Form, Row
from cli.screen.menu_choice import LAST_TABLE, MenuChoice
from cli.screen.scene import Action
from cli.words.problems import tell_problem
from cli.words.puzzles import tell_today
from cli.words.text import Text
from iota_net.errors import TableError


class MenuForm(Form):
    """Finishes with what to do next."""

    heading = N_("Iota")
    _today, _has_last_table = "", False

    def look_again(self) -> None:
        home = self.console.context.home
        self._today = tell_today(home)
        with suppress(OSError):
            self._has_last_table = (home.path / LAST_TABLE).exists()

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(_(label), _(about), self.finishing(each))
            for label, about, each in CHOICES
            if self._has_last_table or each is not MenuChoice.HOST_AGAIN
        ]
        return [*rows, Row(_("Quit"), "", self.finishing(None))]

    def footnote(self) -> Text:
        return Text(self._today, "tip")

    def way_out(self) -> Action:
        """Not Esc, of which one too many would end the program."""
        return Action(("q",), _("quit"), self.finishing(None))


async def show_menu(console: Console) -> None:
    menu = MenuForm(console)
    menu.look_again()
    while choice := await console.show(menu):
        from cli.screen.scenes.menu_flows import FLOWS

        menu.remark = Text("")
        try:
            await FLOWS[choice](console)
        except TableError as error:
            menu.remark = Text(tell_problem(error, in_menu=True), "fault")
        except Failure as failure:
            menu.remark = Text(str(failure), "fault")
        menu.look_again()
        if choice is MenuChoice.LEARN:
            menu.point(0)  # on to a game


CHOICES: tuple[tuple[str, str, MenuChoice], ...] = (
    (
        N_("Play against bots"),
        N_("Start a game right now. New to Iota? Choose Learn first."),
        MenuChoice.BOTS,
    ),
    (N_("Learn"), N_("Ten small lessons teach the game in five minutes."), MenuChoice.LEARN),
    (N_("Share this keyboard"), N_("Take turns at this computer."), MenuChoice.SHARED),
    (
        N_("Host a table"),
        N_("Invite people on this Wi-Fi. Each plays on their own phone or computer."),
        MenuChoice.HOST,
    ),
    (
        N_("The same table again"),
        N_("With last time's code, link and choices, so that everyone comes as they did then."),
        MenuChoice.HOST_AGAIN,
    ),
    (
        N_("Join a table"),
        N_("Sit down at a table that someone on this Wi-Fi has opened."),
        MenuChoice.JOIN,
    ),
    (
        N_("Puzzles"),
        N_("Find the best turn: today's puzzle, then as many as you like."),
        MenuChoice.PUZZLES,
    ),
    (
        N_("My misses"),
        N_("Try the worst turns of your finished games again."),
        MenuChoice.OWN_PUZZLES,
    ),
    (
        N_("Statistics"),
        N_("Who leads, and each person's skill and records, from your saved games."),
        MenuChoice.STATS,
    ),
    (N_("Resume or replay"), N_("Every game is saved after every move."), MenuChoice.SAVES),
    (
        N_("Settings"),
        N_("Your name, the language, colour letters, the mouse and the bell."),
        MenuChoice.SETTINGS,
    ),
)
