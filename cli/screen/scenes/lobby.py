"""Before the game: how to join, who is here, and the rules in force."""

from collections.abc import Sequence
from functools import partial

from cli.failure import Failure
from cli.i18n import _
from cli.screen.scene import Action, Scene
from cli.screen.scenes.table_state import TableState
from cli.screen.scenes.tutorial import show_tutorial
from cli.screen.table.panels import draw_header, latest_lines
from cli.screen.widgets.canvas import Canvas, Text
from cli.screen.widgets.dialogs import Dialog, ListDialog, confirm
from cli.seat import needs
from cli.seat.actions import ADD_BOT, HEAD_START, RENAME, START
from cli.words import table
from cli.words.problems import tell_problem
from engine import MAX_PLAYERS
from iota_net.codes import format_code
from iota_net.errors import TableError


class LobbyPage(Scene):
    def __init__(self, state: TableState) -> None:
        self._state = state

    def draw(self, canvas: Canvas) -> None:
        state, status = self._state, self._state.status
        draw_header(canvas, status.terms.rules, self._banner())
        invitation, gap = state.invitation(), Text("")
        page = canvas.part(0, 2).centred(min(76, canvas.width - 2), 26)
        spectators = [*map(Text, table.tell_spectators(status.spectators))]
        terms, firewall = [*map(Text, table.tell_terms(status.terms))], state.firewall_note()
        talk = latest_lines(state.talk, page.width, 2, 5)
        text = [*invitation, gap, Text(_("At the table"), "title"), *self._seats(), *spectators]
        text += [Text(table.tell_start(status.terms, status.in_charge), "good"), gap]
        hints = [each for each in invitation[2 + len(state.ssh.join_lines()) :] if not each.style]
        # All that may be left out here is shown by i.
        page.write_what_fits(
            [*text, *terms, *firewall, gap, *talk],
            [*terms, *spectators, *hints, *firewall, gap, gap, gap],
        )

    def open_field(self, pasted: str) -> None:
        self._state.chat()

    def actions(self) -> Sequence[Action]:
        state = self._state
        add_bot = partial(state.choose, ADD_BOT, _("Add a bot"))
        return [
            state.action(("enter", "s"), _("start"), START),
            Action(("b",), _("add a bot"), add_bot, state.player.allows(ADD_BOT)),
            Action(("a",), _("head start"), self._head_start, state.status.in_charge),
            Action(("n",), _("your name"), self._rename, bool(needs.PLAYER.holds(state.status))),
            Action(
                ("h",),
                _("ssh off") if state.ssh.is_open else "ssh",
                self._switch_ssh,
                state.ssh.is_possible and state.status.in_charge,
            ),
            Action(
                ("f",), _("fingerprint"), self._show_fingerprint, state.ssh.is_open, in_bar=False
            ),
            Action(("l",), _("learn"), self._learn),
            *state.actions(),
        ]

    def _head_start(self) -> None:
        state = self._state
        if why_not := state.player.why_not(HEAD_START):
            state.console.complain(why_not)
            return
        choices = HEAD_START.choices(state.status).items()
        items = {
            shown: partial(state.ask, _("Points:"), HEAD_START, f"{name} ")
            for shown, name in choices
        }
        ListDialog(state.scene, _("A head start for"), items)

    def _learn(self) -> None:
        self._state.pass_time(show_tutorial(self._state.console, self._state.status.terms.rules))

    def _show_fingerprint(self) -> None:
        Dialog(self._state.scene, "ssh", [*map(Text, self._state.ssh.fingerprint())])

    def _switch_ssh(self) -> None:
        state, console = self._state, self._state.console

        async def switch() -> None:
            try:
                await state.ssh.switch()
            except Failure as failure:
                console.complain(str(failure))
            except TableError as error:
                console.complain(tell_problem(error, in_menu=True))
            console.refresh()

        if warning := state.ssh.warning():
            confirm(state.scene, "ssh", warning, _("ssh off"), lambda: console.spawn(switch()))
        else:
            console.spawn(switch())

    def _rename(self) -> None:
        self._state.ask(_("Name:"), RENAME)

    def _banner(self) -> Text:
        invitation = self._state.session.invitation
        if invitation is None:
            return Text(_("Looking for the table..."), "alarm")
        words = _("Table code: {code}") if invitation.code else _("No code needed")
        return Text(words.format(code=format_code(invitation.code)), "banner")

    def _seats(self) -> list[Text]:
        status = self._state.status
        seats = table.tell_seats(status.seats, marks_own=True)
        rows = [Text(f"  • {seat}", f"seat{number}") for number, seat in enumerate(seats)]
        free = (status.terms.seats or MAX_PLAYERS) - len(rows)
        return rows + [Text(f"  · {_('free seat')}", "dim")] * free
