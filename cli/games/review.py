"""A game turn by turn, and once it is over, the best that each turn could have been."""

from collections.abc import Sequence
from functools import cached_property

from cli.i18n import _
from cli.words.turns import points, steps_in_words
from engine import Draft, Game, View
from engine.search import best_turns


class Review:
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game, self.names = game, names
        self._games = [Game.start(game.setup)]
        for turn in game.turns:
            self._games.append(self._games[-1].play(turn.move))

    def view(self, turns: int) -> View:
        """The table after this many turns, as a spectator saw it."""
        return self._games[turns].view(None)

    @cached_property
    def best(self) -> list[Draft | None]:
        """For each turn. Empty until the game is over, because it shows cards that were held."""
        earlier = self._games[:-1] if self.game.is_over else []
        found = (best_turns(game.view(game.to_move).position) for game in earlier)
        return [turns[0] if turns else None for turns in found]

    def verdict(self, turn: int) -> str:
        if not self.best:
            return ""
        best = self.best[turn]
        if best is None:
            return _("No card could be laid.")
        if best.score.points == self.game.turns[turn].points:
            return _("That was the best possible.")
        return _("The best was {points}: {steps}.").format(
            points=points(best.score.points), steps=steps_in_words(best.steps)
        )

    def shares(self) -> list[str]:
        possible = [0] * len(self.names)
        for turn, best in zip(self.game.turns, self.best, strict=False):
            possible[turn.seat] += best.score.points if best else 0
        shares = [
            f"{made / most:.0%} {name}"
            for name, made, most in zip(self.names, self.game.scores, possible, strict=True)
            if most
        ]
        return [_("Of the possible points:"), *shares] if shares else []
