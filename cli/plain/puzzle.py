"""Puzzles line by line."""

from collections.abc import Iterable, Iterator

from cli.failure import Failure
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.parsing.text import LONGEST_LINE
from cli.plain.commands import QUIT, RESIGN, find_command
from cli.plain.readouts import draw_board, read_board, read_fits, read_hand, read_numbered_line
from cli.seat.practice import Practice
from cli.skill.puzzles import GRADES
from cli.terminal import Terminal
from cli.words.refusals import explain
from cli.words.rules import rules_text
from cli.words.table import RULES_NAMES
from engine import Axis, IllegalMove, NotationError

_GIVING_UP = ("answer", "ответ", "сдаюсь")


def solve_in_words(practice: Practice, terminal: Terminal) -> None:
    terminal.say(*_present(practice), _help())
    for line in filter(None, terminal.lines(LONGEST_LINE)):
        try:
            if isinstance(line, Failure):
                raise line
            if find_command(line)[0] is QUIT:
                return
            terminal.say(*_answer(practice, line))
        except Failure as failure:
            terminal.say(str(failure))
        except IllegalMove as error:
            terminal.say(explain(error))
        except NotationError as error:
            terminal.say(explain(error), _help())


def _help() -> str:
    return _(
        "Type a move, or: hint, answer, fits, board, row, column, map, hand, rules, next, "
        "next 1 to 3 for a grade, quit. The fourth hint is the answer, which ends your streak."
    )


def _present(practice: Practice) -> Iterator[str]:
    position = practice.puzzle.position
    yield f"{practice.heading}. {_(RULES_NAMES[position.rules])}. {practice.task}"
    yield from read_board(position.board)
    yield read_hand(position.hand)


def _answer(practice: Practice, line: str) -> Iterable[str]:
    (command, rest), position = find_command(line), practice.puzzle.position
    if line.strip(" .!").lower() in _GIVING_UP or command is RESIGN:
        return [practice.answer()]
    if command is None:
        verdict = practice.try_move(read_move(line))
        sequel = " ".join([*practice.streak, _("Type next for another.")])
        return [verdict, sequel] if practice.is_solved else [verdict]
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
