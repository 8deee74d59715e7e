"""A game turn by turn, and once it is over, the best that each turn could have been."""

from collections import Counter
from functools import cached_property

from cli.app.players import PlayerView, player_views
from cli.i18n import _, ngettext
from cli.people.analysis import is_big_miss, skilled_turns
from cli.people.puzzles import Puzzle, from_turn
from cli.words.notices import tell_amendment
from cli.words.players import player_names
from cli.words.turns import points, steps_in_words
from engine import Draft, Score, Turn, View
from engine.search import best_turns
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import SeatChange
from iota_net.protocol.log import Log


class Review:
    def __init__(self, log: Log, own_key: str, *, is_secret: bool = False) -> None:
        """With `is_secret`, even a game that is over shows nothing of the hands."""
        self._own_key, self._shows_hands = own_key, log.game.is_over and not is_secret
        self.game, self.names, self._log = log.game, player_names(log.players), log
        self.result = log.result
        self._games = [*(each.before for each in log.played), log.game]

    def name_at(self, turn: int) -> str:
        """Of whoever had the seat then."""
        return self._name_of(self._log.played[turn].player, self.game.turns[turn].seat)

    def players_after(self, turns: int) -> tuple[PlayerView, ...]:
        """Those who had the seats when so many turns had been played."""
        seated = list(self._log.charter.players)
        for each in self._log.amendments:
            is_past = each.turns < turns or turns == len(self.game.turns)
            if is_past and isinstance(each.revision, SeatChange):
                seated[each.revision.seat] = each.revision.player
        return player_views(seated)

    def _name_of(self, player: Player, seat: int) -> str:
        return self.names[seat] if player == self._log.players[seat] else player_names([player])[0]

    def amendments(self, turns: int) -> list[str]:
        """What was done between so many turns and the next."""
        last = len(self.game.turns)
        return [
            tell_amendment(each) for each in self._log.amendments if min(each.turns, last) == turns
        ]

    def view(self, turns: int) -> View:
        """The table after this many turns, as a spectator saw it."""
        return self._games[turns].view(None)

    @cached_property
    def best(self) -> list[Draft | None]:
        """For each turn. Empty until the game is over, because it shows cards that were held."""
        earlier = self._games[:-1] if self._shows_hands else []
        found = (best_turns(game.view(game.to_move).position) for game in earlier)
        return [turns[0] if turns else None for turns in found]

    def missed(self, turn: int) -> int:
        """How many more points there were to be had."""
        best = self.best[turn] if self.best else None
        return best.score.points - self.game.turns[turn].points if best else 0

    def verdict(self, turn: int, *, names_cards: bool = True) -> str:
        if not self.best:
            return ""
        best, mark = self.best[turn], self.mark(turn)
        if best is None:
            return _("No card could be laid.")
        if not self.missed(turn):
            return mark or _("That was the best possible.")
        sentence = (
            _("The best was {points}: {steps}.") if names_cards else _("The best was {points}.")
        )
        told = sentence.format(points=points(best.score.points), steps=steps_in_words(best.steps))
        return f"{told} {_why_better(best, self.game.turns[turn])} {mark}".rstrip()

    def mark(self, turn: int) -> str:
        """Why a person gets neither praise nor blame for this turn, if that is so."""
        _before, entry, player = self._log.played[turn]
        if player.bot or turn in self._skilled:
            return ""
        if not entry.own:
            return _("A bot played this turn.")
        if entry.aided:
            return _("Played with a hint, by autoplay or by the clock.")
        return _("Played again after a take-back.")

    @cached_property
    def _skilled(self) -> set[int]:
        return set(skilled_turns(self._log))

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
        found, possible = Counter[str](), Counter[str]()
        for number, best in enumerate(self.best):
            if best and (number in self._skilled or self._log.played[number].player.bot):
                found[self.name_at(number)] += self.game.turns[number].points
                possible[self.name_at(number)] += best.score.points
        shares = [f"{found[name] / most:.0%} {name}" for name, most in possible.items() if most]
        return [_("Of the possible points:"), *shares] if shares else []


def _why_better(best: Draft, played: Turn) -> str:
    def chains(score: Score) -> int:
        return sum(line.is_chain for line in score.lines)

    if chains(best.score) > chains(played.score):
        count = chains(best.score)
        return ngettext("It makes {n} chain.", "It makes {n} chains.", count).format(n=count)
    if len(best.steps) > len(best.laid) and not played.swaps:
        return _("It wins a joker from the table.")
    if set(best.laid) == set(played.laid):
        return _("The same cards score more in this order.")
    if len(best.laid) > len(played.laid):
        return _("It lays more cards.")
    if len(best.score.lines) > len(played.score.lines):
        return _("It scores more lines, by putting a card in a row and a column at once.")
    return _("Its lines hold higher numbers.")
