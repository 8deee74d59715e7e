"""Real browsers on a Wi-Fi of our own. Localhost would hide what plain http forbids."""

import re
import select
import shlex
import shutil
import threading
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec

from tests.end_to_end import namespaces
from tests.programs import ROOT, OnTerminal, Piped

HOST, PHONES, LAPTOP = "192.168.7.1", "192.168.7.2", "192.168.7.3"
_PATIENCE = 15
CODE = "123456789"
AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"


LAY_A_CARD = """async () => {
  const until = async (found) => {
    for (let n = 0; !found() && n < 1500; n++) await new Promise((go) => setTimeout(go, 10));
    return found();
  };
  const find = (selector) => () => document.querySelector(selector);
  const cards = [...document.querySelectorAll("#hand button")];
  cards.sort((a, b) => Boolean(a.querySelector(".joker")) - Boolean(b.querySelector(".joker")));
  for (const card of cards) if (!find(".fit")()) card.click();
  find(".fit")().click();
  await until(find(".tentative, dialog[open] .cards button"));
  while (!find(".tentative")()) {
    (find("dialog[open] .primary:enabled")() ?? find("dialog[open] .cards button")())?.click();
    await new Promise((go) => setTimeout(go, 50));
  }
  if (!find("[data-tap=end]:enabled")()) await window.layACard();  // it has only won a joker
}"""
ANSWER = f"""async () => {{
  await (window.layACard = {LAY_A_CARD})();
  document.querySelector("[data-tap=end]").click();
}}"""
"""Much quicker than taps, for a room full of phones."""


def why_not():
    if not (shutil.which("chromium") and find_spec("playwright")):
        return "needs Chromium and Playwright"
    return namespaces.why_not()


def link_in(text):
    return re.findall(r"http://[\d.]+:\d+/\w+", text)[-1]


def vouch(owner, name):
    """On a computer in plain mode."""
    owner.expect(f"says they are {name}.")
    owner.send("yes")


class Console(OnTerminal):
    """It is read all the time, or it would stop its program while we look at a browser."""

    def __init__(self, *words, **options):
        super().__init__(*words, **options)
        self._reader = threading.Thread(target=self._keep_reading, daemon=True)
        self._reader.start()

    def _keep_reading(self):
        while self.process.poll() is None:
            select.select([self.master], [], [], 0.05)
            super().read()

    def read(self):
        pass

    def stop(self):
        self.process.kill()
        self._reader.join()
        super().stop()


class Wifi:
    """Three machines: `host`, `phones`, where the browser runs, and `laptop`."""

    def __init__(self, lan, browser, folder):
        self.lan, self.browser, self.folder = lan, browser, folder
        self._phones, self._programs, self._has_moved = [], [], False

    def start(self, machine, *words, kind=Piped, home=None, **options):
        options = {"IOTA_BIND": None, "IOTA_TEST_DISCOVERY_PORT": None} | options
        home, prefix = self.folder / (home or machine), self.lan.inside(machine)
        self._programs.append(kind(*words, home=home, prefix=prefix, **options))
        return self._programs[-1]

    def host(self, *words, name="Anna", seed="page", pace=0, **options):
        """In plain mode. It has the `link` of its page, and the `line` that follows `iota join`."""
        words = ("--web", "--name", name, "--seed", seed, "--pace", pace, *words)
        host = self.start("host", "host", *words, **options)
        host.line = host.join_words()
        host.link = link_in(host.expect("http://"))
        return host

    def host_on_screen(self, *words):
        """Unlike one on pipes, it stays after the end of the game."""
        words = ("--web", "--name", "Anna", "--pace", 0, "--code", CODE, *words)
        host = self.start("host", "host", *words, kind=Console)
        host.expect("http://")
        host.link = link_in(host.text)
        return host

    def phone(self, link, name=None, *, size=(360, 640), **options):
        """With a name, it joins."""
        usual = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce", "locale": "en"}
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, **usual | options)
        context.set_default_timeout(1000 * _PATIENCE)
        context.add_init_script(path=ROOT / "tests/cli/page/patience.js")
        self._phones.append(context)
        phone = Phone(context.new_page(), link)
        return phone.join(name) if name else phone

    def big_screen(self, link, size=(1280, 720), **options):
        return self.phone(f"{link}/screen", size=size, has_touch=False, is_mobile=False, **options)

    def game_for_two(self, *words, **options):
        """A phone that moves first, and a bot. Returns the host, who watches, and the phone."""
        glass = {"reduced_motion": options.pop("reduced_motion", "reduce")}
        host = self.host("--watch", *words, **options)
        phone = self.phone(host.link, "Vera", **glass)
        host.expect("Vera joins")
        host.send("bot easy")
        host.send("start")
        phone.wait_for_turn()
        return host, phone

    def move_phones(self, address):
        self.lan.ip("phones", "address flush dev wifi", f"address add {address}/24 dev wifi")
        self._has_moved = address != PHONES

    def renumber(self, network):
        """Everyone moves to another Wi-Fi, whose addresses begin so."""
        for name, old in (("host", HOST), ("phones", PHONES), ("laptop", LAPTOP)):
            new = f"{network}.{old.rpartition('.')[2]}/24"
            self.lan.ip(name, "address flush dev wifi", f"address add {new} broadcast + dev wifi")
        self._has_moved = True

    def close(self):
        for context in self._phones:
            context.close()
        for program in self._programs:
            program.stop()
        self.lan.ip("switch", "link set to-phones master bridge0")
        if self._has_moved:
            self.renumber(PHONES.rpartition(".")[0])


@contextmanager
def network(folder):
    """Gives the `Lan` and a browser on it."""
    from playwright.sync_api import sync_playwright

    with ExitStack() as stack:
        lan = namespaces.Lan()
        stack.callback(lan.close)
        for name, address in (("host", HOST), ("phones", PHONES), ("laptop", LAPTOP)):
            lan.add(name, address)
        launcher = folder / "chromium"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join(lan.inside("phones"))} chromium "$@"\n')
        launcher.chmod(0o700)
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=launcher, args=[f"--host-resolver-rules=MAP iota.test {HOST}"]
        )
        stack.callback(browser.close)
        yield lan, browser


class Phone:
    """A tab, used as a guest would use it: by what things are called."""

    def __init__(self, page, link):
        self.page, self.link, self.errors = page, link, []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", self._note_forbidden)
        page.goto(link)

    def _note_forbidden(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def join(self, name):
        self.type_name(name).page.locator("#table").wait_for()
        self.page.evaluate("untilAnswered()")
        return self

    def type_name(self, name):
        self.page.get_by_role("textbox").fill(name)
        self.tap(re.compile("^(Join|Войти)$"))
        return self

    def claim(self, typed, known_as=None):
        """Says that it is the device of someone who is known, and is told to wait for a yes."""
        self.type_name(typed).tap(f"I am {known_as or typed}")
        self.sees("Waiting for a yes")
        return self

    def button(self, name):
        dialog = self.page.get_by_role("dialog")
        within = dialog if dialog.count() else self.page
        return within.get_by_role("button", name=name, exact=True)

    def tap(self, *targets):
        """Each is the name of a button, or a locator."""
        for target in targets:
            target = self.button(target) if isinstance(target, str | re.Pattern) else target
            target.evaluate("element => untilNoDoubleTap(element)")
            target.tap()
            self.page.evaluate("untilAnswered()")

    def sees(self, text, *, within="body"):
        found = self.page.locator(within).get_by_text(text).locator("visible=true").first
        try:
            found.wait_for()
        except Exception as error:
            raise AssertionError(f"no {text!r} in:\n{self.text}") from error
        assert not self.errors

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    @property
    def hand(self):
        return self.page.get_by_role("group", name=re.compile("Your hand|Ваши карты")).get_by_role(
            "button"
        )

    @property
    def cards(self):
        self.hand.first.wait_for()
        return [card.get_attribute("aria-label") for card in self.hand.all()]

    @property
    def fits(self):
        return self.page.get_by_role(
            "button", name=re.compile(r"^-?\d+,-?\d+: (\d+ |fits|подходит)")
        )

    @property
    def board(self):
        return self.page.locator("#board .cell:has(.card)").evaluate_all(
            "cells => cells.map(cell => cell.ariaLabel)"
        )

    def is_called(self):
        return self.page.locator(".calls.has-board").count() > 0

    def is_over(self):
        return self.page.locator("[data-tap=review]").count() > 0

    def wait_for_turn(self):
        """Whether it came, and not the end."""
        self.page.locator(".calls, [data-tap=review]").wait_for()
        return not self.is_over()

    def pick_a_card_that_fits(self):
        for card in self.hand.all():
            if card.get_attribute("aria-label") not in ("joker", "джокер"):
                self.tap(card)
                if self.fits.count():
                    return card
        return None

    def play_a_card(self):
        self.wait_for_turn()
        assert self.pick_a_card_that_fits()
        self.tap(self.fits.first, self.page.locator("[data-tap=end]"))

    def answer(self):
        """In a duplicate game, with one card."""
        self.page.locator(".calls").wait_for()
        self.page.evaluate(ANSWER)

    def play_the_hint(self):
        page = self.page
        self.tap(*[page.locator("[data-tap=hint]")] * 2)
        page.locator("#comments .tip", has_text=re.compile("best move|pass|лучший|пас")).wait_for()
        if page.locator("[data-tap=end]").is_enabled():
            self.tap(page.locator("[data-tap=end]"))
        else:
            self.tap(page.locator("[data-tap=pass]"), page.locator("#answers .primary"))

    def play_a_turn(self):
        """By the hint. Returns False if the game is over instead."""
        if has_come := self.wait_for_turn():
            self.play_the_hint()
        return has_come

    def lock(self, is_locked=True):
        """A browser that is driven counts as seen, so the page is told otherwise."""
        self.page.evaluate(
            """value => {
              Object.defineProperty(document, "hidden", {value, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_locked,
        )

    def place_of(self, cell):
        return self.page.locator(f'[data-cell="{cell}"]').first.bounding_box()

    def violations(self):
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run().then(results => results.violations)")
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]

    def touch(self, *strokes):
        """Each stroke is one finger's two points, from and to."""
        device = self.page.context.new_cdp_session(self.page)

        def send(kind, part):
            points = [
                {"id": n, "x": x + (to_x - x) * part, "y": y + (to_y - y) * part}
                for n, ((x, y), (to_x, to_y)) in enumerate(strokes)
            ]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        send("touchStart", 0)
        for part in (0.3, 0.6, 1):
            send("touchMove", part)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
