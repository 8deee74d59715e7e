"""The guests whom this computer knows, for its owner to rename, merge or forget."""

from collections.abc import Sequence
from functools import partial

from cli.app import guest_folders
from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.popups import Choice, Confirmation, Prompt
from cli.app.rows import Row
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.text import read_name
from cli.people.progress import Progress
from cli.words.listings import day
from cli.words.problems import system_reason
from cli.words.text import Text
from iota_net.storage import people
from iota_net.storage.people import People, Person


class PeopleForm(Form[None]):
    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__(front_end)
        self._people = People(self.profile.home)
        guest_folders.describe_the_nameless(self._people)

    @property
    def heading(self) -> str:
        return _("Known people")

    def rows(self) -> Sequence[Row]:
        return [*map(self._row, self._people.everyone), Row(_("Done"), "", self.finish)]

    def footnote(self) -> Text:
        sentence = _("This computer knows {n} of at most {most}.")
        return Text(sentence.format(n=len(self._people.everyone), most=people.MAX_PEOPLE), "dim")

    def _row(self, person: Person) -> Row:
        about = _("Devices: {devices}. Saved games: {games} of at most {most}.").format(
            devices=len(person.record.devices), games=person.saves, most=people.MAX_SAVES
        )
        seen = day(person.record.seen) if person.record.seen else ""
        return Row(person.name, about, partial(self._offer_changes, person), seen)

    def _offer_changes(self, person: Person) -> None:
        prompt = Prompt(_("Name:"), partial(self._rename, person), person.name)
        options = {_("Rename"): partial(self.front_end.ask, prompt)}
        if len(self._people.everyone) > 1:
            options[_("Merge with someone else")] = partial(self._offer_others, person)
        options[_("Forget")] = partial(self._ask_to_forget, person)
        self.front_end.choose(Choice(person.name, options))

    def _rename(self, person: Person, text: str) -> None:
        if text.strip():
            self._check_is_away(person)
            guest_folders.rename(
                self._people, person, read_name(text), self.profile.settings.player
            )

    def _offer_others(self, person: Person) -> None:
        self._check_can_go(person)
        others = (each for each in self._people.everyone if each is not person)
        options = {each.name: partial(self._ask_to_merge, person, each) for each in others}
        heading = _("{name} is the same person as").format(name=person.name)
        self.front_end.choose(Choice(heading, options))

    def _ask_to_merge(self, person: Person, into: Person) -> None:
        text = _(
            "{into} gets the devices, games and puzzles of {name}, and their rows in the standings "
            "become one. That cannot be undone."
        ).format(name=person.name, into=into.name)
        merge = partial(self._merge, person, into)
        self.front_end.confirm(
            Confirmation(_("Merge them?"), (Text(text),), _("merge"), merge, is_final=True)
        )

    def _merge(self, person: Person, into: Person) -> None:
        self._check_can_go(person)
        self._check_is_away(into)
        if person.saves + into.saves > people.MAX_SAVES:
            sentence = _("Together they have more than {n} saved games, so they cannot be merged.")
            raise Failure(sentence.format(n=people.MAX_SAVES))
        try:
            Progress(into.home).add(Progress(person.home))
            self._people.merge(person, into)
        except OSError as error:
            raise Failure(f"{into.home.path}: {system_reason(error.strerror)}.") from error

    def _ask_to_forget(self, person: Person) -> None:
        self._check_can_go(person)
        text = _(
            "Their devices, settings, puzzles and own games are deleted for good. The games that "
            "they played at your tables stay in your standings."
        )
        heading = _("Forget {name}?").format(name=person.name)
        forget = partial(self._forget, person)
        self.front_end.confirm(
            Confirmation(heading, (Text(text),), _("forget"), forget, is_final=True)
        )

    def _forget(self, person: Person) -> None:
        self._check_can_go(person)
        self._people.forget(person)

    def _check_is_away(self, person: Person) -> None:
        if guest_folders.is_in_use(person.home):
            sentence = _("{name} is playing through another Iota window: close that first.")
            raise Failure(sentence.format(name=person.name))

    def _check_can_go(self, person: Person) -> None:
        self._check_is_away(person)
        if person.home in guest_folders.needed(self.profile.home):
            sentence = _("{name} has a seat in an unfinished game: finish it or delete it first.")
            raise Failure(sentence.format(name=person.name))


async def show_people(front_end: FrontEnd) -> None:
    await front_end.show(PeopleForm(front_end))
