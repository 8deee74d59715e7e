"""The menu at a table: the few things that most people want, and the rest a step away."""

from collections.abc import Callable
from functools import partial

from cli.app.offers import Group, Offer
from cli.app.table.table import Table
from cli.i18n import LANGUAGES, _
from cli.page.scenes.summaries import invitation
from cli.page.snapshot import Button, Buttons, Emphasis, Panel
from cli.page.stage import Stage


class TableMenu:
    def __init__(self, stage: Stage, table: Table) -> None:
        self._stage, self._table = stage, table

    @property
    def offers(self) -> list[Offer]:
        """The table's, and the page's own way of showing its link."""
        view = self._table.view
        if not view.ways:
            return [*view.offers]
        invite = Offer(
            id="invite",
            label=_("Invite"),
            take=lambda _words: self._stage.open(partial(invitation, view.ways[0])),
            group=Group.LOOK,
            is_prominent=bool(view.lobby),
            is_often_wanted=True,
        )
        return [*view.offers, invite]

    def open(self) -> None:
        self._stage.open(self._draw)

    def open_game_group(self) -> None:
        self._open_group(_("This game"), Group.TURN, Group.TABLE)

    def _draw(self) -> Panel:
        stage, offers = self._stage, self.offers
        look = partial(self._open_group, _("Look at"), Group.LOOK)
        groups = [
            stage.answer("game", f"{_('This game')}…", self.open_game_group),
            stage.answer("look", f"{_('Look at')}…", look),
        ]
        others = {code: name for code, name in LANGUAGES.items() if code != stage.profile.language}
        has_sound, settings = stage.profile.settings.sound, stage.profile.settings_file
        sound = _("sound off") if has_sound else _("sound on")
        device = [
            self._quiet("sound", sound, partial(settings.change, sound=not has_sound)),
            *(
                self._quiet(code, name, partial(stage.profile.speak, code))
                for code, name in others.items()
            ),
            self._quiet("hand-over", _("switch player"), stage.hand_over),
            *(
                self._quiet(e.id, e.label, partial(e.take, ""))
                for e in offers
                if e.group is Group.LEAVE
            ),
        ]
        first = [self._answer(each) for each in offers if each.is_often_wanted]
        has_game = any(each.group in (Group.TURN, Group.TABLE) for each in offers)
        return Panel(_("Menu"), [Buttons(first), Buttons(groups[not has_game :]), Buttons(device)])

    def _open_group(self, heading: str, *groups: Group) -> None:
        def draw() -> Panel:
            offers = (e for e in self.offers if e.group in groups and not e.is_often_wanted)
            return Panel(heading, [Buttons([*map(self._answer, offers)])])

        self._stage.open(draw)

    def _answer(self, offer: Offer) -> Button:
        style: Emphasis = "primary" if offer.is_leading else ""
        take = partial(offer.take, "")
        return self._stage.answer(
            offer.id, offer.label, take, style=style, icon=offer.id, is_final=offer.is_final
        )

    def _quiet(self, id: str, label: str, run: Callable[[], object]) -> Button:
        return self._stage.answer(id, label, run, style="quiet")
