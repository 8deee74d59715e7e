"""Opening a table for others: a new one, or the last one again."""

from collections.abc import Sequence

from msgspec.structs import replace

from cli.app.front_end import FrontEnd
from cli.app.new_game.form import PLAYERS, NewGameForm
from cli.app.rows import Row
from cli.app.settings import has_name, name_row
from cli.app.table.last_table import TablePlan, last_table
from cli.app.table.table import sit_at
from cli.app.ways_in import Way
from cli.i18n import _
from cli.words.guides import guide_names, tell_most_allowed
from iota_net.codes import new_code
from iota_net.protocol.guides import GuideLimit


class HostForm(NewGameForm):
    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__(front_end, "host")

    @property
    def heading(self) -> str:
        return _("Host a table")

    def rows(self) -> Sequence[Row]:
        seats = _("How many seats there are, bots included. You can start before all are taken.")
        roles = {True: _("play"), False: _("only watch")}
        role = _("Without a seat, this screen shows the board to the room.")
        game = _("The rules, a short game, take-backs, a turn clock, hints and the guide.")
        guests = _("The page for phones, ssh, the table's code and your name.")
        players = self._choice(_("Players"), seats, PLAYERS, "players")
        if self._chosen.duplicate:
            about = _("Start when you like. Whoever comes later joins at the next round.")
            players = Row(_("Players"), about, lambda: None, _("up to 16"))
        return [
            self._start_row(_("Open the table"), _("Next you see who joins, add bots, and start.")),
            players,
            self._contest_row(),
            self._choice(_("You will"), role, roles, "has_seat"),
            self.group(_("The game"), game, self._game_rows),
            self.group(_("Ways in"), guests, self._guest_rows),
        ]

    @property
    def plan(self) -> TablePlan:
        chosen = self._chosen
        is_open = {Way.WEB: chosen.has_page, Way.SSH: chosen.has_ssh}
        seats = None if chosen.duplicate else chosen.players
        return TablePlan(
            code=new_code() if chosen.needs_code else "",
            terms=replace(self._terms, seats=seats, waits_for_start=True),
            ways=tuple(way for way in Way if is_open[way]),
            has_seat=chosen.has_seat,
            guide_limit=GuideLimit(chosen.most_guide),
        )

    def _game_rows(self) -> list[Row]:
        about = _("A hint gives a nudge, and then the best move. Everyone is told.")
        hints = [] if self._chosen.duplicate else [self._switch(_("Hints"), about, "hints")]
        guide = f"{tell_most_allowed(self._chosen.most_guide)} {_('It can be lifted for a child.')}"
        return [
            *self._rules_rows(),
            self._clock_row(),
            *hints,
            self._choice(_("Guide limit"), guide, guide_names(), "most_guide"),
        ]

    def _guest_rows(self) -> list[Row]:
        page = _("Guests scan a QR code, and play in their browser with nothing installed.")
        ssh = _("They need nothing installed: a terminal, or an ssh app on a phone.")
        entries = {True: _("code needed"), False: _("no code")}
        entry = _("With a code, only those you tell can join. At home you may not need one.")
        return [
            self._switch(_("Page for phones"), page, "has_page"),
            self._switch(_("Guests by ssh"), ssh, "has_ssh"),
            self._choice(_("Entry"), entry, entries, "needs_code"),
            name_row(self.front_end),
        ]


async def host_a_table(front_end: FrontEnd) -> None:
    if await has_name(front_end) and await front_end.show(form := HostForm(front_end)):
        await _host(front_end, form.plan)


async def host_again(front_end: FrontEnd) -> None:
    await _host(front_end, last_table(front_end.profile.home), is_repeat=True)


async def _host(front_end: FrontEnd, plan: TablePlan, *, is_repeat: bool = False) -> None:
    session = await plan.open(front_end.profile)
    await sit_at(front_end, session, dict.fromkeys(plan.ways), is_repeat=is_repeat)
