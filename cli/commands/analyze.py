"""`iota analyze`: judges a move or finds the best, for people and for programs."""

from argparse import Namespace

import msgspec

from cli.context import Context
from cli.failure import Failure, WrongUsage
from cli.games.game_json import position_json
from cli.i18n import _
from cli.parsing.moves import read_move, to_notation
from cli.words.readouts import draw_board
from cli.words.refusals import explain
from cli.words.turns import score_sum
from engine import IllegalMove, ImpossiblePosition, Move, NotationError, Position
from engine.search import best_turns
from iota_net.storage.saves import is_settled, load_game

_USUAL_PILE = 40
_TURNS_SHOWN = 3
_LONGEST_REQUEST = 1 << 20


class _Request(msgspec.Struct):
    board: str
    hand: str
    rules: str | None = None
    pile: int | None = None
    move: str | None = None

    def read(self, usual_rules: str) -> tuple[Position, Move | None]:
        position = Position.parse(
            to_notation(self.board),
            to_notation(self.hand.replace(",", " ")),
            pile=_USUAL_PILE if self.pile is None else self.pile,
            rules=usual_rules if self.rules is None else self.rules.strip().lower(),
        )
        return position, None if self.move is None else read_move(self.move)


def run(args: Namespace, context: Context) -> None:
    if args.jsonl:
        for line in filter(None, context.terminal.lines(_LONGEST_REQUEST)):
            context.terminal.say_json(_answer_line(line, args.rules))
        return
    is_from_a_game = args.game is not None or args.turn is not None
    try:
        position, move = _from_a_game(args, context) if is_from_a_game else _as_given(args)
    except (NotationError, ImpossiblePosition) as error:
        raise Failure(explain(error)) from error
    facts = position_json(position) if is_from_a_game else {}
    if args.json:
        context.terminal.say_json(facts | _answer(position, move))
        return
    if facts:
        line = 'iota analyze --rules {rules} --board "{board}" --hand "{hand}" --pile {pile}'
        context.terminal.say(line.format(**facts))
    context.terminal.say(*(_best(position) if move is None else _verdict(position, move)))


def _as_given(args: Namespace) -> tuple[Position, Move | None]:
    if args.board is None or args.hand is None:
        raise WrongUsage(_("Give both --board and --hand, or else --jsonl."))
    return _Request(args.board, args.hand, pile=args.pile, move=args.move).read(args.rules)


def _from_a_game(args: Namespace, context: Context) -> tuple[Position, Move | None]:
    if None in (args.game, args.turn) or (args.board, args.hand, args.pile) != (None,) * 3:
        raise WrongUsage(_("Give both --game and --turn, and no cards of your own."))
    save = load_game(context.home, args.game, context.warn_of)
    if not is_settled(context.home, save):
        raise Failure(_("That game is not finished, so its hands stay secret."))
    if not save.summary.turns:
        raise Failure(_("That game ended before its first turn."))
    if not 1 <= args.turn <= save.summary.turns:
        raise Failure(_("That game has turns 1 to {n}.").format(n=save.summary.turns))
    before = save.load().log.before_turn(args.turn - 1)
    return before.view(before.to_move).position, None if args.move is None else read_move(args.move)


def _answer_line(line: str | Failure, usual_rules: str) -> dict[str, object]:
    if isinstance(line, Failure):
        return {"error": str(line)}
    try:
        return _answer(*msgspec.json.decode(line, type=_Request, strict=False).read(usual_rules))
    except (msgspec.DecodeError, RecursionError, Failure) as error:
        return {"error": str(error)}
    except (NotationError, ImpossiblePosition) as error:
        return {"error": explain(error)}


def _answer(position: Position, move: Move | None) -> dict[str, object]:
    if move is None:
        best = next(iter(best_turns(position)), position.draft())
        return {"move": str(best.move), "points": best.score.points}
    try:
        return {"legal": True, "points": position.judge(move).score.points}
    except IllegalMove as error:
        return {"legal": False, "reason": error.reason}


def _verdict(position: Position, move: Move) -> list[str]:
    try:
        done = position.judge(move)
    except IllegalMove as error:
        cells = _("The cells at fault: {cells}").format(cells=" ".join(map(str, error.cells)))
        return [_("Not legal. {why}").format(why=explain(error)), *([cells] if error.cells else [])]
    if not done.laid:
        return [_("Legal. It is a pass, and scores 0 points.")]
    return [_("Legal. {sum}").format(sum=score_sum(done.score)), *draw_board(done.board)]


def _best(position: Position) -> list[str]:
    turns = best_turns(position, _TURNS_SHOWN)
    if not turns:
        return [_("No card could be laid.")]
    lines = [
        f"{place}. {turn.move}\n   {score_sum(turn.score)}" for place, turn in enumerate(turns, 1)
    ]
    return [*lines, *draw_board(turns[0].board)]
