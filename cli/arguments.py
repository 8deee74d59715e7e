"""The command line."""

import argparse
import math
from collections.abc import Callable
from datetime import date
from typing import Any, NoReturn, TypeVar

from cli.failure import WrongUsage
from cli.i18n import LANGUAGES, N_, _
from cli.parsing.dates import read_date
from cli.parsing.text import (
    LONGEST_LINE,
    QUOTES,
    excerpt,
    read_guide,
    read_level,
    read_name,
    read_points,
)
from cli.people.misses import MissKind
from engine import RULE_SETS
from iota_net import limits
from iota_net.codes import parse_code
from iota_net.protocol.charter import MAX_SEATS, MIN_SEATS
from iota_net.protocol.guides import Guide

T = TypeVar("T")

_ARGPARSE_OWN = (
    N_("ignored explicit argument %r"),
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # a new flag must not break a short form

    def error(self, message: str) -> NoReturn:
        sentence = _("{program}: {message}; see {program} --help")
        raise WrongUsage(sentence.format(program=self.prog, message=excerpt(message, 500)))


def parse_display(words: list[str]) -> argparse.Namespace:
    """`--lang` and `--ascii`, which must be known before anything else is said."""
    parser = _Parser(prog="iota", add_help=False)
    _display(parser)
    return parser.parse_known_args(words)[0]


def parse(words: list[str]) -> argparse.Namespace:
    vars(argparse)["_"] = _  # it would look for its own messages in the system's catalogue
    about = _("The card game Iota, across a local network. With no command it opens a menu.")
    parser = _Parser(prog="iota", description=about)
    parser.add_argument("--version", action="store_true", help=_("show the version and exit"))
    _plain(parser, default=False)
    _guide(parser, default=None)
    _display(parser)
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"))

    def command(name: str, about: str, *groups: Callable[[_Parser], None]) -> None:
        child = commands.add_parser(name, help=about, description=about)
        for add in (*groups, _display):
            add(child)

    seated = (_name, _plain, _guide, _bot_options)
    command("play", _("play on this machine"), _play, _new_game, *seated)
    command("host", _("open a table for others to join"), _host, _new_game, *seated)
    command("join", _("join a table"), _join, *seated)
    command("tables", _("list the tables on this network"), _json)
    command("games", _("list your saved games"), _games, _json)
    command("stats", _("show the standings, and each player's skill"), _stats, _plain, _json)
    command("puzzle", _("find the best turn"), _puzzle, _rules, _plain, _guide, _json)
    command("resume", _("continue a game"), _game, _plain, _guide, _bot_options)
    command("replay", _("step through a game"), _game, _plain, _json)
    command("analyze", _("judge a move, or find the best"), _analyze, _rules, _json)
    command("arena", _("play bot against bot"), _arena, _deal, _json)
    command("learn", _("learn the game in five minutes"), _rules, _plain)
    command("rules", _("show the rules"), _rules)
    args, more = parser.parse_known_args(words)
    if "where" in args and not any(word.startswith("--") for word in more):
        args.where += more  # argparse stops collecting them at the first flag
    elif more:
        parser.error(_("unrecognized arguments: %s") % " ".join(more))
    return args


def _display(parser: _Parser) -> None:
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, help=_("the language"))
    parser.add_argument("--ascii", action="store_true", help=_("draw with ASCII only"))


def _json(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _plain(parser: _Parser, default: object = argparse.SUPPRESS) -> None:
    """A command has no default of its own, so that the flag may stand before it too."""
    about = _("line by line, for screen readers and pipes")
    parser.add_argument("--plain", action="store_true", default=default, help=about)


def _guide(parser: _Parser, default: object = argparse.SUPPRESS) -> None:
    """It too may stand before a command."""
    about = _("what a card shows when picked up: points, cells or none (default: your setting)")
    parser.add_argument(
        "--guide", type=_read_guide, default=default, metavar=_("GUIDE"), help=about
    )


def _name(parser: _Parser) -> None:
    parser.add_argument("--name", type=_person, help=_("your name, which is remembered"))


def _game(parser: _Parser) -> None:
    about = _("an id from iota games, or a file (default: the latest)")
    parser.add_argument("game", nargs="?", metavar=_("GAME"), help=about)


def _rules(parser: _Parser) -> None:
    about = _("the rule set (default: yotta)")
    parser.add_argument(
        "--rules", type=str.lower, choices=RULE_SETS, default=RULE_SETS[0], help=about
    )


def _deal(parser: _Parser) -> None:
    _rules(parser)
    parser.add_argument("--short", action="store_true", help=_("use half of the deck"))
    parser.add_argument("--seed", type=_seed, help=_("any text; the same seed gives the same deal"))


def _new_game(parser: _Parser) -> None:
    _deal(parser)
    about = _("bots to seat, such as easy,5,auto (1 to 12, or easy, medium, hard, expert)")
    parser.add_argument("--bots", type=_list_of(_level), metavar=_("LEVELS"), help=about)
    about = _("play one game for each seat; the highest total wins")
    contest = parser.add_mutually_exclusive_group()
    contest.add_argument("--match", action="store_true", help=about)
    about = _("everyone at once: 1 to 16 players answer with the same cards")
    contest.add_argument("--duplicate", action="store_true", help=about)
    about = _("seconds for a turn, or 0 for no clock (default: none, or 60 with --duplicate)")
    wait = _number(float, 0, limits.MAX_WAIT)
    parser.add_argument("--turn-time", type=wait, metavar="S", help=about)
    about = _("the most guide that is allowed: points, cells or none (default: points)")
    parser.add_argument(
        "--guide-limit", type=_read_guide, default=Guide.POINTS, metavar=_("GUIDE"), help=about
    )
    parser.add_argument("--no-hints", action="store_true", help=_("forbid hints"))
    parser.add_argument("--no-undo", action="store_true", help=_("forbid taking a turn back"))
    about = _("points that a player starts with, such as Anna=100; may be repeated")
    parser.add_argument(
        "--head-start",
        type=_head_start,
        action="append",
        default=[],
        metavar=_("NAME=N"),
        help=about,
    )


def _bot_options(parser: _Parser) -> None:
    add = parser.add_argument
    add("--autoplay", type=_level, metavar=_("LEVEL"), help=_("let a bot play your seat"))
    about = _("the pause before each bot move (default: 1)")
    add("--pace", type=_number(float, 0, limits.MAX_WAIT), default=1.0, metavar="S", help=about)


def _play(parser: _Parser) -> None:
    about = _("people who share this keyboard, such as Anna,Boris")
    parser.add_argument("--players", type=_list_of(_person), metavar=_("NAMES"), help=about)


def _host(parser: _Parser) -> None:
    add, wait = parser.add_argument, _number(float, 0, limits.MAX_WAIT)
    about = _("start once this many seats are taken, yours and the bots' included")
    add("--seats", type=_number(int, MIN_SEATS, MAX_SEATS), metavar="N", help=about)
    about = _("the TCP port (default: 24464, or the next that is free)")
    add("--port", type=_number(int, 0, 65535), metavar="P", help=about)
    entry = parser.add_mutually_exclusive_group()
    entry.add_argument("--code", type=_code, metavar="C", help=_("nine digits (default: random)"))
    entry.add_argument("--open", action="store_true", help=_("let anyone join, with no code"))
    add("--watch", action="store_true", help=_("take no seat yourself, and show the board"))
    add("--web", action="store_true", help=_("let phones join by a link, with nothing installed"))
    about = _("the port for --web (default: a usual one that is free)")
    add("--web-port", type=_number(int, 0, 65535), metavar="P", help=about)
    add("--ssh", action="store_true", help=_("let guests join by ssh, with nothing installed"))
    about = _("the port for --ssh (default: 24484, or the next that is free)")
    add("--ssh-port", type=_number(int, 0, 65535), metavar="P", help=about)
    about = _("seconds before a bot plays for someone who is away")
    add("--cover-after", type=wait, metavar="S", help=about)


def _join(parser: _Parser) -> None:
    about = _("the code, the address, or both in either order")
    parser.add_argument("where", nargs="*", metavar=_("CODE ADDRESS[:PORT]"), help=about)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--watch", action="store_true", help=_("watch, without a seat"))
    about = _("ask for the seat of a bot, or of someone who is away")
    add("--take", type=_person, metavar=_("NAME"), help=about)
    add("--next", action="store_true", help=_("watch, and play the next game"))


def _analyze(parser: _Parser) -> None:
    add = parser.add_argument
    add("--board", metavar="B", help=_('the cards on the table, such as "Bt1@0,0 Bs2@1,0"'))
    add("--hand", metavar="H", help=_('the cards in hand, such as "Bc4 J Rc1"'))
    about = _("the cards left in the pile (default: some)")
    add("--pile", type=_number(int, 0, 66), metavar="N", help=about)
    add("--game", metavar=_("GAME"), help=_("take the position from this finished game"))
    add("--turn", type=_whole_number, metavar="N", help=_("the turn of --game"))
    add("--move", metavar="M", help=_("the move to judge"))
    add("--jsonl", action="store_true", help=_("answer a JSON request on each line of input"))


def _games(parser: _Parser) -> None:
    parser.add_argument("--delete", metavar=_("GAME"), help=_("delete this game, after a question"))


def _stats(parser: _Parser) -> None:
    about = _("count only the games from this day on")
    parser.add_argument("--since", type=_date, metavar=_("DATE"), help=about)


def _puzzle(parser: _Parser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--date", type=_date, metavar="D", help=_("the puzzle of that day (default: today)"))
    add("--grade", type=_number(int, 1, 3), metavar="N", help=_("a new puzzle, of grade 1 to 3"))
    add("--mine", action="store_true", help=_("your own worst turns from finished games"))
    add("--miss", choices=[*map(str, MissKind)], help=_("your own misses of that kind"))


def _arena(parser: _Parser) -> None:
    for name in ("A", "B"):
        parser.add_argument(name.lower(), metavar=name, help=_("a level, or module:name"))
    about = _("how many games (default: 100)")
    parser.add_argument(
        "--games", type=_number(int, 1, 10**6), default=100, metavar="N", help=about
    )


def _refuse(sentence: str, text: str, **facts: object) -> NoReturn:
    raise argparse.ArgumentTypeError(sentence.format(word=excerpt(text), **facts))


def _number(kind: type[int | float], least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            number = kind(text.replace(",", "."))
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            sentence = _('"{word}" is not a number from {least} to {most}')
            _refuse(sentence, text, least=int(least), most=int(most))
        return number

    return read


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        _refuse(_('"{word}" is not a whole number'), text)


def _list_of(read: Callable[[str], str]) -> Callable[[str], list[str]]:
    return lambda text: [read(item) for item in text.split(",") if item.strip()]


def _level(text: str) -> str:
    return _read(read_level, text)


def _read_guide(text: str) -> Guide:
    return _read(read_guide, text)


def _date(text: str) -> date:
    return _read(read_date, text)


def _person(text: str) -> str:
    return _read(read_name, text)


def _head_start(text: str) -> tuple[str, int]:
    name, equals, points = text.rpartition("=")
    if not equals:
        _refuse(_('"{word}" is not like Anna=100'), text)
    return _person(name), _read(read_points, points)


def _read(reader: Callable[[str], T], text: str) -> T:
    try:
        return reader(text)
    except WrongUsage as error:
        sentence = str(error).rstrip(".")
        raise argparse.ArgumentTypeError(sentence[0].lower() + sentence[1:]) from None


def _code(text: str) -> str:
    code = parse_code(text.strip(f" .{QUOTES}")[:LONGEST_LINE])
    return code or _refuse(_('"{word}" is not nine digits'), text)


def _seed(text: str) -> str:
    if len(text) > limits.MAX_SEED or text != text.encode(errors="replace").decode():
        _refuse(_("a seed is text of at most {n} characters"), text, n=limits.MAX_SEED)
    return text
