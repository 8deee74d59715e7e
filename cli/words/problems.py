"""Why a table or a save could not be opened, and what to try."""

from cli.i18n import N_, _
from iota_net.errors import Problem, TableError
from iota_net.text import clean_text

_PROBLEMS = {
    Problem.NOT_FOUND: N_(
        "No table answered: check that you are on the same network, and that the host's firewall "
        "allows TCP and UDP port 24464; or join by address, let the other person host, or use a "
        "phone's hotspot if the Wi-Fi keeps its devices apart."
    ),
    Problem.NOBODY_THERE: N_(
        "Nobody is hosting at {detail}: check the address, the port and the host's firewall, "
        "or use iota resume if your game has lost its host."
    ),
    Problem.UNKNOWN_HOST: N_(
        '"{detail}" is neither a nine-digit code nor a known address: check the host\'s join line.'
    ),
    Problem.WRONG_CODE: N_("That code is wrong: check the nine digits on the host's screen."),
    Problem.NEEDS_CODE: N_("That table needs a code: add the nine digits on the host's screen."),
    Problem.FULL: N_("That table is full: you can try to join with --watch."),
    Problem.STARTED: N_(
        "That table is full, because its game has started: join with --watch, "
        "or use iota resume if you have a seat."
    ),
    Problem.NAME_TAKEN: N_('That name is taken at this table: try --name "{detail}".'),
    Problem.REMOVED: N_("The host has removed you from that table: ask them to open a new one."),
    Problem.SEAT_IN_USE: N_("Your seat is in use on another machine: quit there, or use --name."),
    Problem.HOST_IS_OLDER: N_("The host has an older version of Iota, and must upgrade."),
    Problem.HOST_IS_NEWER: N_("The host has a newer version of Iota: you must upgrade."),
    Problem.BAD_HOST: N_("What answered is not a working Iota table: ask for a new one."),
    Problem.PORT_BUSY: N_("Port {detail} is in use: choose another, or leave out --port."),
    Problem.CANNOT_LISTEN: N_("Cannot listen on {detail}: try another port."),
    Problem.BAD_BIND: N_('IOTA_BIND is "{detail}": set it to an IPv4 address of this machine.'),
    Problem.BAD_HOME: N_("Cannot write to {detail}: set IOTA_HOME to a folder of yours."),
    Problem.BAD_KEY: N_("The key in {detail} is missing or damaged: restore it, or use --name."),
    Problem.NO_GAMES: N_("There are no saved games yet: start one with iota play."),
    Problem.NO_UNFINISHED_GAMES: N_(
        "There is no unfinished game: iota games lists the saved ones."
    ),
    Problem.NO_SUCH_GAME: N_('There is no saved game or file "{detail}": iota games lists them.'),
    Problem.GAME_IN_USE: N_(
        "Another Iota window is playing under the name that you have in game {detail}: "
        "play there, or close it first."
    ),
    Problem.SET_ASIDE: N_("Game {detail} was set aside, so it can only be seen with iota replay."),
    Problem.SAVE_UNREADABLE: N_("Cannot read {detail}: check the path and its permissions."),
    Problem.SAVE_FOREIGN: N_("{detail} is not an Iota save: iota games lists those that are."),
    Problem.SAVE_NEWER: N_("{detail} was saved by a newer version of Iota: upgrade to open it."),
    Problem.SAVE_DAMAGED: N_(
        "{detail} is damaged, and has been left as it is: join the table again for a fresh copy, "
        "or name another game from iota games."
    ),
}
_LONGEST_DETAIL = 1000


def tell_problem(error: TableError) -> str:
    return _(_PROBLEMS[error.problem]).format(detail=clean_text(error.detail, _LONGEST_DETAIL))
