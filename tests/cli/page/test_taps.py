"""The page's Python half at a real table, with no browser: snapshots down, and taps up."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import msgspec
import pytest

from cli.app.profile import Profile
from cli.app.table.table import sit_at
from cli.app.ways_in import Way
from cli.guests.web import guests
from cli.page import STATIC, snapshot
from cli.page.labels import labels
from cli.page.page import Page
from cli.page.taps import Tap
from engine import Move
from iota_net.opening import play_locally
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.table.new_game import TableOptions
from tests.programs import PATIENCE


class Guest:
    def __init__(self, home, session):
        self.session, self._changed = session, asyncio.Event()
        self.page = Page(Profile(home, "en", Way.WEB), self._changed.set, hand_over=lambda: None)

    @property
    def sees(self):
        return json.loads(self.page.snapshot())

    @property
    def own_turns(self):
        return [turn for turn in self.session.status.view.turns if turn.seat == 0]

    def tap(self, id, **more):
        tap = Tap(self.sees["number"], id, **more)
        self.page.tap(tap)
        return tap

    def lay_a_card(self):
        hand = filter(None, self.sees["screen"]["turn"]["hand"])
        slot = next(slot for slot in hand if slot["fits"] and "face" in slot["card"])
        return self.tap(slot["id"], at=(slot["fits"][0]["x"], slot["fits"][0]["y"]))

    @property
    def laid(self):
        return [c for c in self.sees["screen"]["board"]["cards"] if c.get("mark") == "tentative"]

    async def wait_for_turn(self, number):
        def has_come(screen):
            return "call" in screen and len(screen.get("history", ())) == 2 * (number - 1)

        await self.wait_until(lambda: has_come(self.sees["screen"]))

    async def wait_until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()


@asynccontextmanager
async def at_a_table(path):
    home, options = Home(path), TableOptions(bots=("easy",), seed="taps")
    guest = Guest(home, await play_locally(home, ["Vera"], options, BotOptions(pace=0)))
    sitting = asyncio.create_task(sit_at(guest.page, guest.session))
    try:
        await guest.wait_for_turn(1)
        yield guest
    finally:
        sitting.cancel()
        await asyncio.wait([sitting])


@pytest.fixture
def play(home):
    async def with_a_guest(script):
        async with at_a_table(home) as guest:
            await script(guest)

    return lambda script: asyncio.run(with_a_guest(script))


def test_a_doubled_tap_does_not_undo_itself(play):
    @play
    async def _(guest):
        guest.tap("pass")
        guest.page.tap(guest.tap("trade 0"))
        cards = guest.sees["dialog"]["blocks"][-1]["cards"]
        assert [card["isChosen"] for card in cards] == [True, False, False, False]


def test_taps_of_one_turn_do_nothing_in_the_next(play):
    @play
    async def _(guest):
        laying, ending = guest.lay_a_card(), guest.tap("end")
        await guest.wait_for_turn(2)
        guest.page.tap(laying)
        assert (guest.laid, guest.sees["screen"]["turn"]["remark"]) == ([], None)
        guest.lay_a_card()
        guest.page.tap(ending)
        assert len(guest.laid) == len(guest.own_turns) == 1


def test_end_turn_plays_only_the_cards_that_were_on_show(play):
    @play
    async def _(guest):
        guest.lay_a_card()
        with_one_card = guest.sees["number"]
        guest.lay_a_card()
        guest.page.tap(Tap(with_one_card, "end"))
        assert (len(guest.laid), guest.own_turns) == (2, [])


def test_a_tap_counts_although_later_snapshots_were_on_their_way(play):
    @play
    async def _(guest):
        guest.lay_a_card()
        on_show = guest.sees["number"]
        guest.page.speak("ru")
        assert guest.sees["number"] > on_show
        guest.page.tap(Tap(on_show, "end"))
        await guest.wait_for_turn(2)
        assert guest.sees["screen"]["banner"]["text"] == "Ваш ход"


def test_a_pass_that_is_confirmed_after_its_turn_does_not_pass_the_next(play):
    @play
    async def _(guest):
        guest.tap("pass")
        late = Tap(guest.sees["number"], "answer yes")
        guest.session.play(Move())  # as the clock would
        await guest.wait_for_turn(2)
        assert guest.sees["dialog"] is None
        guest.tap("pass")
        guest.page.tap(late)
        assert guest.sees["dialog"]["heading"] == "Pass?"
        assert len(guest.own_turns) == 1


def test_a_screen_that_is_about_to_give_way_says_so(play):
    @play
    async def _(guest):
        table = guest.sees
        for control in ("menu", "answer look", "answer learn"):
            guest.tap(control)
        assert (table["isBusy"], guest.sees["isBusy"]) == (False, True)
        assert guest.sees["screen"] == table["screen"]
        await guest.wait_until(lambda: not guest.sees["isBusy"])
        assert guest.sees["screen"]["banner"]["text"].startswith("Lesson 1")


@pytest.mark.parametrize("id", ["end", "lay 7", "resign", "answer yes", "line", "close", ""])
def test_what_is_not_on_offer_does_nothing(play, id):
    @play
    async def _(guest):
        before = guest.sees
        guest.tap(id, words="x")
        assert guest.sees | {"number": 0} == before | {"number": 0}


def test_the_scripts_know_every_field_of_a_snapshot():
    declared = set(re.findall(r"(\w+)\??:", (STATIC / "snapshot.d.ts").read_text("utf-8")))
    parts = [each for each in vars(snapshot).values() if isinstance(each, type(msgspec.Struct))]
    at_the_door = (guests.Arrival, guests.Namesakes, guests.NamesakeChoice)
    sent = {
        field.encode_name
        for part in [*parts, Tap, *at_the_door]
        for field in msgspec.structs.fields(part)
    }
    assert declared == sent | {"kind"}


def test_every_label_that_the_page_asks_for_exists():
    text = "".join(path.read_text("utf-8") for path in STATIC.iterdir())
    asked = set(re.findall(r'(?:data-(?:text|label)="|\blabels\.)(\w+)', text))
    assert asked == labels().keys() - set(labels()["languages"].split())
