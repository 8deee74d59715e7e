"""A game as the JSON that `replay` and `arena` print."""

from collections.abc import Iterable, Sequence

from engine import Game, Position, Turn
from engine.duplicate import Round
from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.entries import HeadStart, Resignation, SeatChange, TakeBack
from iota_net.protocol.log import Log, PastAmendment
from iota_net.protocol.result import Match


def record_of(game: Game, names: Sequence[str], *, is_secret: bool = False) -> dict[str, object]:
    """While it `is_secret`, without the seed or the traded cards: they would reveal hands."""
    return {
        "rules": game.setup.rules,
        **({} if is_secret else {"seed": game.setup.seed}),
        "short": game.setup.short,
        "players": list(names),
        "turns": _turns(game.turns, is_secret),
        "scores": list(game.scores),
        "finished": game.is_over,
    }


def record_of_log(log: Log, *, is_secret: bool) -> dict[str, object]:
    if isinstance(log, DuplicateLog):
        return _record_of_duplicate(log)
    record = record_of(log.game, [player.name for player in log.players], is_secret=is_secret)
    if log.handovers:  # so a seat does not say who played a turn
        record["played_by"] = [played.player.name for played in log.played]
        record["credited"] = [player.name for player in log.result.players]
    if match := log.match:
        record["match"] = match_json(match)
    if log.amendments:
        record["events"] = [_event(each, is_secret) for each in log.amendments]
        record["winners"] = list(log.result.winners)
    return record


def _record_of_duplicate(log: DuplicateLog) -> dict[str, object]:
    """Only the rounds that have closed, in which nothing is secret."""
    return {
        "rules": log.game.setup.rules,
        "short": log.game.setup.short,
        "players": [player.name for player in log.players],
        "scores": list(log.game.scores),
        "finished": log.game.is_over,
        "rounds": [_round(each, len(log.players)) for each in log.game.rounds],
    }


def _round(closed: Round, players: int) -> dict[str, object]:
    def scored(turn: Turn | None) -> dict[str, object] | None:
        return {"move": str(turn.move), "points": turn.points} if turn else None

    position = position_json(closed.position)
    return {
        **{fact: position[fact] for fact in ("board", "hand", "pile")},
        "laid": scored(closed.laid),
        "answers": [scored(closed.answer_of(seat)) for seat in range(players)],
    }


def match_json(match: Match) -> dict[str, object]:
    return {"game": match.game, "games": match.games, "totals": list(match.totals)}


def _turns(turns: Iterable[Turn], is_secret: bool) -> list[dict[str, object]]:
    seen = (turn.seen_by(None) if is_secret else turn for turn in turns)
    return [{"seat": turn.seat, "move": str(turn.move), "points": turn.points} for turn in seen]


def _event(amendment: PastAmendment, is_secret: bool) -> dict[str, object]:
    revision = amendment.revision
    facts = {"seat": revision.seat, "player": amendment.player.name, "after_turns": amendment.turns}
    match revision:
        case TakeBack():
            return {"type": "take-back", **facts, "turns": _turns(amendment.taken_back, is_secret)}
        case SeatChange(_, player):
            return {"type": "seat-change", **facts, "new_player": player.name}
        case Resignation():
            return {"type": "resignation", **facts}
        case HeadStart(_, points):
            return {"type": "head-start", **facts, "points": points}
    raise AssertionError("an ordinary game has no other amendment")


def position_json(position: Position) -> dict[str, object]:
    """As `analyze --jsonl` takes it."""
    hand = " ".join(map(str, position.hand))
    return {
        "rules": position.rules,
        "board": str(position.board),
        "hand": hand,
        "pile": position.pile,
    }
