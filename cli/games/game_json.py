"""A game as the JSON that `replay` and `arena` print."""

from collections.abc import Sequence

from engine import Game


def record_of(game: Game, names: Sequence[str]) -> dict[str, object]:
    """Until the game is over, without the seed or the traded cards: they would reveal hands."""
    turns = game.turns if game.is_over else game.view(None).turns
    return {
        "rules": game.setup.rules,
        **({"seed": game.setup.seed} if game.is_over else {}),
        "short": game.setup.short,
        "players": list(names),
        "turns": [{"seat": t.seat, "move": str(t.move), "points": t.points} for t in turns],
        "scores": list(game.scores),
        "finished": game.is_over,
    }
