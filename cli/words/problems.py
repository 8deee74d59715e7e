"""Why a table or a save could not be opened, and a step that works from where the person is."""

import shlex
from pathlib import Path

from cli.i18n import N_, _
from cli.parsing.text import excerpt
from cli.words.invocation import program
from iota_net.codes import format_code
from iota_net.errors import KeyElsewhere, Problem, TableError

_PROBLEMS = {
    Problem.NOT_FOUND: N_(
        "No table answered: check that you are on the same network, and that the host's firewall "
        "allows Python on TCP and UDP port 24464 (on Windows, the network must be Private, not "
        "Public); or join by address, let the other person host, or use a phone's hotspot."
    ),
    Problem.NOBODY_THERE: N_(
        "Nobody is hosting at {detail}: check the address, the port and the host's firewall, "
        "or use {iota} resume if your game has lost its host."
    ),
    Problem.NO_ANSWER: N_(
        "Something is at {detail}, but it does not answer: check the address, and that the host's "
        "Iota is awake, then try again."
    ),
    Problem.CUT_OFF: N_(
        "{detail} takes the connection and then drops it: check the address, and that the host's "
        "firewall allows incoming connections for Python."
    ),
    Problem.NO_PERMISSION: N_(
        "macOS keeps this terminal off the local network: turn it on in System Settings, Privacy & "
        "Security, Local Network, and start Iota again."
    ),
    Problem.SEVERAL_TABLES: N_(
        "There is another table with the same code: add the address of the one that you mean."
    ),
    Problem.UNKNOWN_HOST: N_(
        '"{detail}" is neither a nine-digit code nor a known address: check the host\'s join line.'
    ),
    Problem.WRONG_CODE: N_("That code is wrong: check the nine digits on the host's screen."),
    Problem.NEEDS_CODE: N_("That table needs a code: add the nine digits on the host's screen."),
    Problem.FULL: N_("That table is full: join with --watch, or with --next to wait for a seat."),
    Problem.CROWDED: N_(
        "That table is full, even for spectators: try again when someone has left."
    ),
    Problem.STARTED: N_(
        "That table is full, because its game has started: join with --watch, with --next to "
        "play the next game, or with --take NAME for the seat of a bot or of someone who is away."
    ),
    Problem.NAME_TAKEN: N_('That name is taken at this table: try --name "{detail}".'),
    Problem.REMOVED: N_(
        "You have been removed from that table: ask whoever runs it to let you back in."
    ),
    Problem.SEAT_IN_USE: N_("Your seat is in use on another machine: quit there, or use --name."),
    Problem.HOST_IS_OLDER: N_("The host has an older version of Iota, and must upgrade."),
    Problem.HOST_IS_NEWER: N_("The host has a newer version of Iota: you must upgrade."),
    Problem.BAD_HOST: N_("What answered is not a working Iota table: ask for a new one."),
    Problem.PORT_BUSY: N_("Port {detail} is in use: choose another, or leave out --port."),
    Problem.OUT_OF_FILES: N_(
        "This computer allows Iota no more open files: try again when someone has left."
    ),
    Problem.CANNOT_LISTEN: N_("Cannot listen on {detail}: try another port."),
    Problem.BAD_BIND: N_('IOTA_BIND is "{detail}": set it to an IPv4 address of this machine.'),
    Problem.BAD_HOME: N_(
        "Cannot write to {detail}: make room, or set IOTA_HOME to a folder of yours."
    ),
    Problem.BAD_KEY: N_(
        "The key of that seat is elsewhere, or damaged ({detail}). While another player has the "
        "table open, you can take the seat: {take}"
    ),
    Problem.NO_GAMES: N_("There are no saved games yet: start one with {iota} play."),
    Problem.NO_UNFINISHED_GAMES: N_(
        "There is no unfinished game: {iota} games lists the saved ones. If you played on another "
        "computer, take your seat with {iota} join CODE --take NAME."
    ),
    Problem.NO_SUCH_GAME: N_('There is no saved game or file "{detail}": {iota} games lists them.'),
    Problem.GAME_IN_USE: N_(
        "Another Iota window is playing under the name that you have in game {detail}: "
        "play there, or close it first."
    ),
    Problem.SET_ASIDE: N_(
        'That game was set aside, so it can only be seen: {iota} replay "{detail}"'
    ),
    Problem.SAVE_UNREADABLE: N_("Cannot read {detail}: check the path and its permissions."),
    Problem.SAVE_FOREIGN: N_("{detail} is not an Iota save: {iota} games lists those that are."),
    Problem.SAVE_NEWER: N_("{detail} was saved by a newer version of Iota: upgrade to open it."),
    Problem.SAVE_DAMAGED: N_(
        "{detail} is damaged, and has been left as it is: if its table is still open, join again "
        "for a fresh copy; delete the file to hear no more of it."
    ),
    Problem.SAVE_CUT_SHORT: N_(
        "{detail} is cut short, so its last turns may be missing, and it counts as unfinished: "
        "resume it, with the others if it was at a table."
    ),
}
_IN_THE_MENU = {
    Problem.NOBODY_THERE: N_(
        "Nobody is hosting at {detail}: check the address, the port and the host's firewall, "
        "or choose Resume or replay in the menu if your game has lost its host."
    ),
    Problem.SEVERAL_TABLES: N_("There is another table with the same code: choose one."),
    Problem.FULL: N_("That table is full."),
    Problem.STARTED: N_("That game has started."),
    Problem.NAME_TAKEN: N_("That name is taken at this table: change Your name."),
    Problem.SEAT_IN_USE: N_(
        "Your seat is in use on another machine: quit there, or change Your name."
    ),
    Problem.NO_GAMES: N_(
        "There are no saved games yet: choose Play against bots, or Join a table."
    ),
    Problem.SAVE_FOREIGN: N_("{detail} is not an Iota save: move it out of that folder."),
}
_SYSTEM_REASONS = (
    N_("No space left on device"),
    N_("Disk quota exceeded"),
    N_("Permission denied"),
    N_("Read-only file system"),
    N_("No such file or directory"),
    N_("Not a directory"),
    N_("Is a directory"),
    N_("File exists"),
    N_("File too large"),
)
_LONGEST_DETAIL = 300


def tell_problem(error: TableError, *, in_menu: bool = False) -> str:
    sentence = (in_menu and _IN_THE_MENU.get(error.problem)) or _PROBLEMS[error.problem]
    detail = error.detail[:_LONGEST_DETAIL] + ("…" if len(error.detail) > _LONGEST_DETAIL else "")
    detail += f" ({system_reason(error.reason)})" if error.reason else ""
    take = ""
    if isinstance(error, KeyElsewhere):
        take = command_to_take(program(), error.code, error.name if error.is_a_seat else None)
    return _(sentence).format(detail=detail.replace("\n", " "), iota=program(), take=take)


def tell_set_aside(path: Path, kept: Path) -> str:
    return _("{path} was damaged, and is kept as {name}.").format(path=path, name=kept.name)


def command_to_take(iota: str, code: str, seat: str | None) -> str:
    """With no seat, to watch."""
    take = "--take=" if seat and seat.startswith("-") else "--take "
    flag = "--watch" if seat is None else take + _quoted(seat)
    return " ".join(filter(None, [iota, "join", format_code(code), flag]))


def _quoted(name: str) -> str:
    """Double quotes suit every shell, but a Unix shell still acts on some signs inside them."""
    if name.isalnum():
        return name
    return shlex.quote(name) if set(name) & set('"$`!\\') else f'"{name}"'


def system_reason(reason: str | None) -> str:
    """Python gives these in English, whatever the system speaks."""
    return _(reason) if reason in _SYSTEM_REASONS else excerpt(reason or "?", _LONGEST_DETAIL)
