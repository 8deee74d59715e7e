"""A game turn by turn, and once it is over, the best that each turn could have been."""

from functools import cached_property

from cli.i18n import _
from cli.words.table import player_names, tell_happening
from cli.words.turns import points, steps_in_words
from engine import Draft, View
from engine.search import best_turns
from iota_net.protocol.log import Log


class Review:
    def __init__(self, log: Log) -> None:
        self.game, self.names, self._log = log.game, player_names(log.players), log
        self._games = [*(each.before for each in log.played), log.game]

    def name_at(self, turn: int) -> str:
        """Of whoever had the seat then."""
        player, seat = self._log.played[turn].player, self.game.turns[turn].seat
        return self.names[seat] if player == self._log.players[seat] else player_names([player])[0]

    def happenings(self, turns: int) -> list[str]:
        """What was done between so many turns and the next."""
        last = len(self.game.turns)
        return [
            tell_happening(each) for each in self._log.happenings if min(each.turns, last) == turns
        ]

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
        found, possible = [0] * len(self.names), [0] * len(self.names)
        for turn, best in zip(self.game.turns, self.best, strict=False):
            found[turn.seat] += turn.points
            possible[turn.seat] += best.score.points if best else 0
        shares = [
            f"{made / most:.0%} {name}"
            for name, made, most in zip(self.names, found, possible, strict=True)
            if most
        ]
        return [_("Of the possible points:"), *shares] if shares else []
