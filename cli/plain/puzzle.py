"""Puzzles line by line."""

from calendar import monthrange
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from cli.failure import Failure
from cli.i18n import _
from cli.parsing.dates import read_date, read_month
from cli.parsing.moves import read_move
from cli.parsing.text import LONGEST_LINE
from cli.plain.commands import QUIT, RESIGN, find_command
from cli.plain.readouts import draw_board, read_board, read_fits, read_hand, read_numbered_line
from cli.seat.practice import Practice
from cli.skill.puzzles import GRADES
from cli.terminal import Terminal
from cli.words.puzzles import tell_month, tell_result
from cli.words.refusals import explain
from cli.words.rules import rules_text
from cli.words.table import RULES_NAMES
from engine import Axis, IllegalMove, Move, NotationError

_GIVING_UP = ("answer", "ответ", "сдаюсь")
_CALENDAR = ("calendar", "календарь")
_DAY = ("day", "день")
_SHARE = ("share", "поделиться")


def solve_in_words(practice: Practice, terminal: Terminal) -> None:
    terminal.say(*practice.new_faults(), *_present(practice), _help())
    for line in filter(None, terminal.lines(LONGEST_LINE)):
        try:
            if isinstance(line, Failure):
                raise line
            if find_command(line)[0] is QUIT:
                return
            terminal.say(*_answer(practice, line), *practice.new_faults())
        except Failure as failure:
            terminal.say(str(failure))
        except IllegalMove as error:
            terminal.say(explain(error))
        except NotationError as error:
            terminal.say(explain(error), _help())


def _help() -> str:
    return _(
        "Type a move, or: hint, answer, fits, board, row, column, map, hand, rules, next, "
        "next 1 to 3 for a grade, calendar, day, share, quit. The fourth hint is the answer, which "
        "ends your streak."
    )


def _present(practice: Practice) -> Iterator[str]:
    position = practice.puzzle.position
    yield f"{practice.heading}. {_(RULES_NAMES[position.rules])}. {practice.task}"
    yield from read_board(position.board)
    yield read_hand(position.hand)
    yield from practice.hints
    if practice.result:
        yield f"{_('You have played this one.')} {tell_result(practice.result)}"
        yield _("Type next for another.")


def _verdict(practice: Practice, move: Move) -> Iterator[str]:
    yield practice.try_move(move)
    if practice.is_done:
        if practice.lines_to_share:
            yield from _share(practice)
        yield " ".join([*practice.streak, _("Type next for another.")])


def _share(practice: Practice) -> list[str]:
    if not practice.lines_to_share:
        return [_("There are lines to share once you have solved the puzzle of a day.")]
    return [_("To copy and share:"), *practice.lines_to_share]


def _calendar(practice: Practice, words: str) -> Iterator[str]:
    yield from tell_month(practice.progress, read_month(words) if words else date.today())
    yield _(
        "Type day 5 to play a day of this month, day {date} for an earlier one, or calendar "
        "{date:%Y-%m} for another month."
    ).format(date=date.today().replace(day=1) - timedelta(days=1))
    yield _("A missed day can be played, but it does not mend the run.")


def _day(words: str) -> date:
    today = date.today()
    if words.isdecimal() and len(words) <= 2:
        if not 1 <= int(words) <= monthrange(today.year, today.month)[1]:
            raise Failure(_("This month has no day {n}.").format(n=words))
        words = f"{words}.{today:%m.%Y}"
    day = read_date(words) if words else today
    if day > today:
        raise Failure(_("That day has not come yet."))
    return day


def _answer(practice: Practice, line: str) -> Iterable[str]:
    (command, rest), position = find_command(line), practice.puzzle.position
    first, _space, words = line.lower().removeprefix("/").strip(" .!").partition(" ")
    if first in _GIVING_UP or command is RESIGN:
        return [practice.answer()]
    if first in _CALENDAR:
        return _calendar(practice, words.strip())
    if first in _SHARE:
        return _share(practice)
    if first in _DAY:
        practice.go_to(_day(words.strip()))
        return _present(practice)
    if command is None:
        return _verdict(practice, read_move(line))
    match command.words.split()[0]:
        case "hint":
            return [practice.hint()]
        case "next" if rest in ("", *map(str, GRADES)):
            has_more = practice.go_on(int(rest) if rest else None)
            return _present(practice) if has_more else [_("That was the last one.")]
        case "fits":
            return read_fits(position, rest)
        case "board":
            return read_board(position.board)
        case "row" | "column" as word:
            return [read_numbered_line(position.board, Axis[word.upper()], rest)]
        case "rules":
            return rules_text(position.rules)
        case "map":
            return draw_board(position.board)
        case "hand":
            return [read_hand(position.hand)]
    return [_help()]
