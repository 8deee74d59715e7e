"""Where each choice of the main menu leads."""

from collections.abc import Awaitable, Callable
from functools import partial

from cli.failure import Failure
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.last_table import last_table
from cli.screen.menu_choice import MenuChoice
from cli.screen.scenes.exercise import show_exercise
from cli.screen.scenes.join import join_and_sit
from cli.screen.scenes.new_game import BotsForm, HostForm, NewGameForm, SharedForm, host
from cli.screen.scenes.puzzle import show_puzzles
from cli.screen.scenes.saves import show_saves
from cli.screen.scenes.settings import has_name, show_settings
from cli.screen.scenes.stats import show_stats
from cli.screen.scenes.waiting import wait_for
from cli.seat.joining import JoinRequest
from cli.seat.practice import daily_practice, own_practice
from cli.seat.tutorial import Tutorial
from cli.words.listings import tell_unreadable
from iota_net.background import in_background
from iota_net.errors import TableError


async def _new_game(kind: type[NewGameForm], console: Console) -> None:
    if await has_name(console) and await console.show(form := kind(console)):
        await form.play()


async def host_again(console: Console) -> None:
    await host(console, last_table(console.context.home), is_repeat=True)


async def learn(console: Console) -> None:
    await show_exercise(console, Tutorial(console.context.settings.rules))


async def puzzles(console: Console) -> None:
    practice = daily_practice(console.context.home, console.context.settings.rules)
    await show_puzzles(console, practice)


async def own_puzzles(console: Console) -> None:
    skipped: list[TableError] = []
    finding = in_background(lambda: own_practice(console.context.home, skipped.append))
    try:
        practice = await wait_for(console, _("Going through the saved games..."), finding)
    except Failure as failure:
        raise Failure(f"{failure} {tell_unreadable(skipped)}".rstrip()) from None
    if practice:
        console.complain(tell_unreadable(skipped))
        await show_puzzles(console, practice)


async def join(console: Console) -> None:
    if await has_name(console):
        await join_and_sit(console, JoinRequest())


FLOWS: dict[MenuChoice, Callable[[Console], Awaitable[None]]] = {
    MenuChoice.BOTS: partial(_new_game, BotsForm),
    MenuChoice.LEARN: learn,
    MenuChoice.SHARED: partial(_new_game, SharedForm),
    MenuChoice.HOST: partial(_new_game, HostForm),
    MenuChoice.HOST_AGAIN: host_again,
    MenuChoice.JOIN: join,
    MenuChoice.PUZZLES: puzzles,
    MenuChoice.OWN_PUZZLES: own_puzzles,
    MenuChoice.STATS: show_stats,
    MenuChoice.SAVES: show_saves,
    MenuChoice.SETTINGS: partial(show_settings, has_name=True),
}
