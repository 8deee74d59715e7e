"""A game turn by turn, and once it is over, the best that each turn could have been."""

from collections import Counter
from functools import cached_property

from cli.i18n import _
from cli.skill.analysis import is_big_miss, skilled_turns
from cli.skill.puzzles import Puzzle, from_turn
from cli.words.table import player_names, tell_happening
from cli.words.turns import points, steps_in_words
from engine import Draft, View
from engine.search import best_turns
from iota_net.protocol.log import Log


class Review:
    def __init__(self, log: Log, own_key: str) -> None:
        self._own_key = own_key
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

    @cached_property
    def big_misses(self) -> list[int]:
        """The turns of whoever is looking, or for a spectator, of anyone."""
        played = self._log.played
        is_a_player = any(each.player.key == self._own_key for each in played)
        return [
            number
            for number, (best, turn) in enumerate(zip(self.best, self.game.turns, strict=False))
            if best and is_big_miss(turn.points, best.score.points) and played[number].entry.own
            if played[number].player.key == self._own_key or not is_a_player
        ]

    def puzzle(self, turn: int) -> Puzzle:
        """Where a card could be laid."""
        return from_turn(
            f"{self._log.charter.id} {turn}", self._games[turn], self.game.turns[turn].points
        )

    def shares(self) -> list[str]:
        """A person's counts only the turns that show skill."""
        found, possible, skilled = Counter[str](), Counter[str](), set(skilled_turns(self._log))
        for number, best in enumerate(self.best):
            if best and (number in skilled or self._log.played[number].player.bot):
                found[self.name_at(number)] += self.game.turns[number].points
                possible[self.name_at(number)] += best.score.points
        shares = [f"{found[name] / most:.0%} {name}" for name, most in possible.items() if most]
        return [_("Of the possible points:"), *shares] if shares else []
