"""A walk through every screen of the page, in any language, with long names and a late board."""

from tests.cli.page.phones import CODE, HOST

_TABLE = ("--bots", "medium,7", "--seats", 4, "--turn-time", 600, "--seed", "tour")
LATE = 42
"""Cards on the board."""


def tour(wifi, **glass):
    """Yields the name of each screen and the phone that shows it."""
    host = wifi.host_on_screen("--watch", *_TABLE)
    phone = wifi.phone(host.link, **glass)
    page = phone.page

    def tap(*ids):
        for each in ids:
            phone.tap(page.locator(f'[data-tap="{each}"]:visible').last)

    def dialog(name, *ids):
        tap(*ids)
        page.get_by_role("dialog").wait_for()
        yield name, phone
        phone.tap(page.locator("#close"))

    page.get_by_role("textbox").wait_for()
    yield "door", phone
    phone.join("Wolfgang Amadeus Moz")
    page.locator(".row").first.wait_for()
    yield "lobby", phone
    yield from dialog("invitation", "invite")
    yield from dialog("set up", "set-up")
    yield from dialog("name", "set-up", "answer rename")
    yield from dialog("colour", "set-up", "answer recolour")
    yield from dialog("add a bot", "add-bot")
    yield from _home(phone, tap, dialog)
    tap("learn")
    phone.tap(phone.hand.first)
    yield "lesson", phone
    phone.tap(phone.fits.first)
    tap("end")
    yield "lesson done", phone
    tap("leave")

    bot = ("--name", "Анна-Мария Петрова", "--autoplay", "medium", "--pace", 0)
    wifi.start("laptop", "join", CODE, HOST, *bot)
    phone.wait_for_turn()
    yield "first turn", phone
    tap("chat")
    page.get_by_role("textbox").fill("Good luck, everyone! Удачи!")
    page.keyboard.press("Enter")
    phone.sees("Good luck", within="dialog")
    yield from dialog("chat")
    yield from dialog("menu", "menu")
    yield from dialog("guide", "menu", "answer guide")
    yield from dialog("rules", "menu", "answer rules")
    tap("pass", "trade 1")
    yield "pass", phone
    phone.tap(page.locator("#close"))

    while phone.wait_for_turn() and len(phone.board) < LATE:
        phone.play_the_hint()
    phone.tap(phone.hand.filter(has=page.locator(".joker")), phone.fits.first)
    yield from dialog("joker")
    phone.pick_a_card_that_fits()
    yield "late board", phone
    phone.tap(page.locator("#board [role=img]").nth(LATE // 2))
    yield "misfit", phone
    tap("hint")
    page.locator("#comments .tip").wait_for()
    yield "nudge", phone
    tap("hint")
    page.locator("#comments .sum").wait_for()
    yield "laid", phone
    yield from dialog("unseen", "menu", "answer look", "answer unseen")
    yield from dialog("moves", "menu", "answer look", "answer moves")
    yield from dialog("quit", "menu", "answer quit")

    late = wifi.phone(host.link, **glass).type_name("Wolfgang Amadeus Moz")
    late.page.locator("#which button").first.wait_for()
    yield "namesake", late
    late.tap(late.page.locator("#which button").first)
    page.locator("#question button").first.wait_for()
    yield "new device", phone
    late.page.locator("#switch-player").wait_for()
    yield "waiting for a yes", late
    tap("no")
    late.join("Gleb")
    late.page.locator("#text .form-row").first.wait_for()
    yield "latecomer", late
    late.tap(late.page.locator("#text .form-row button").first)
    page.locator("#question button").first.wait_for()
    yield "question", phone
    late.page.locator("#board").wait_for()
    yield "watching", late
    tap("no")

    while phone.wait_for_turn():
        phone.play_the_hint()
    page.locator(".chart").wait_for()
    yield "result", phone
    tap("menu", "answer standings")
    page.locator(".form-row").first.wait_for()
    yield "standings", phone
    tap("row 1")
    page.locator("#text .title").wait_for()
    yield "record", phone
    tap("leave")
    page.locator(".form-row").nth(2).wait_for()
    tap("leave")
    tap("review")
    yield "best turn", phone
    tap("later", "best")
    yield "review", phone
    yield from dialog("all turns", "turns")
    tap("try")
    yield "puzzle", phone
    tap("leave")
    page.locator(".reviews").wait_for()
    tap("leave")
    host.process.kill()
    page.locator("#trouble:not(:empty)").wait_for()
    yield "unreachable", phone


def big_screen_tour(wifi, **glass):
    """The same for the big screen, at a match for four."""
    host = wifi.host_on_screen("--watch", "--match", "--short", *_TABLE)
    screen = wifi.big_screen(host.link, **glass)
    phone = wifi.phone(host.link, "Wolfgang Amadeus Moz")
    screen.sees("Wolfgang Amadeus Moz")
    yield "lobby", screen
    wifi.start("laptop", "join", CODE, HOST, "--name", "Анна-Мария", "--autoplay", 9, "--pace", 0)
    phone.wait_for_turn()
    phone.lock()
    screen.page.locator(".calls").wait_for()
    yield "call", screen
    phone.lock(False)
    screen.page.locator(".calls").wait_for(state="detached")
    phone.tap("Bravo!")
    phone.play_the_hint()
    screen.page.locator("#callout:visible").wait_for()
    yield "moment", screen
    while phone.wait_for_turn():
        yield "game", screen
        phone.play_the_hint()
    screen.page.locator(".chart").wait_for()
    yield "result", screen


def _home(phone, tap, dialog):
    page = phone.page

    def to(*ids, row=None):
        """And waits for the other screen."""
        before = page.locator("#banner").inner_text()
        tap(*ids, *([] if row is None else [f"row {row}"]))
        page.locator("#banner", has_not_text=before).wait_for()

    to("home")
    yield "home", phone
    to(row=0)
    yield "against bots", phone
    yield from dialog("opponent", "row 1")
    to(row=3)
    yield "more choices", phone
    to("leave")
    to("leave")
    to(row=2)
    yield "on one device", phone
    to(row=0)
    page.locator("[data-tap=show-hand]").wait_for()
    yield "hand hidden", phone
    to("menu", "answer quit", "answer yes")
    to(row=6)
    yield "saved games", phone
    yield from dialog("delete", "delete 0")
    to("leave")
    to(row=3)
    yield "puzzle of the day", phone
    tap(*["hint"] * 4, "end")
    page.locator("[data-tap=next]").wait_for()
    yield "puzzle done", phone
    to("calendar")
    yield "calendar", phone
    to("leave")
    to("leave")
    to(row=7)
    yield "settings", phone
    to("leave")
    to("leave")
