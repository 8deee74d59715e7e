"""A game turn by turn, and once it is over, the best that each turn could have been."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

from cli.app.players import PlayerView, player_views
from cli.i18n import _
from cli.people.analysis import is_big_miss, unaided_turns
from cli.people.misses import Miss, chain_left_by, miss_of
from cli.people.puzzles import Puzzle, from_turn
from cli.words.misses import miss_name, tell_miss
from cli.words.notices import tell_amendment
from cli.words.players import player_names
from cli.words.turns import (
    chain_name,
    numbered,
    passing,
    points,
    score_sum,
    steps_in_words,
    tell_turn,
)
from engine import Cell, Draft, Position, View
from engine.search import best_turns
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import SeatChange
from iota_net.protocol.guides import Guide
from iota_net.protocol.log import Log


class Review:
    def __init__(self, log: Log, own_key: str, *, is_secret: bool = False) -> None:
        """With `is_secret`, even a game that is over shows nothing of the hands."""
        self._own_key, self._shows_hands = own_key, log.game.is_over and not is_secret
        self.game, self.names, self._log = log.game, player_names(log.players), log
        self.result, self.turns, self._played_by = log.result, log.game.turns, log.played
        self._games = [*map(log.before_turn, range(len(log.game.turns))), log.game]

    def of_other_players(self) -> Mapping[str, Callable[[], "Review"]]:
        """By name, where a review is of one player's turns."""
        return {}

    def tell_place(self, turns: int) -> str:
        return _("Turn {n} of {turns}").format(n=turns, turns=len(self.turns))

    def numbered(self, turn: int) -> str:
        """`turn` counts from 0, and the words from 1."""
        return numbered(self._games[0].view(None), turn + 1)

    def tell_turn(self, number: int, *, names_cards: bool) -> str:
        turn, name = self.turns[number], self.name_at(number)
        if names_cards:
            return f"{tell_turn(turn, name)} {chain_name(turn.score)}".rstrip()
        told = score_sum(turn.score) if turn.laid else passing(turn)
        return f"{chain_name(turn.score)} {name}: {told}".lstrip()

    def tell_of_others(self, turn: int) -> str:
        """What it meant for the other players."""
        if not self.chain_left(turn):
            return ""
        return _("This turn left {name} a chain to complete.").format(name=self.name_at(turn + 1))

    def name_at(self, turn: int) -> str:
        """Of whoever had the seat then."""
        return self._name_of(self._played_by[turn].player, self.turns[turn].seat)

    def players_after(self, turns: int) -> tuple[PlayerView, ...]:
        """Those who had the seats when so many turns had been played."""
        seated = list(self._log.charter.players)
        for each in self._log.amendments:
            is_past = each.turns < turns or turns == len(self.turns)
            if is_past and isinstance(each.revision, SeatChange):
                seated[each.revision.seat] = each.revision.player
        return player_views(seated)

    def _name_of(self, player: Player, seat: int) -> str:
        return self.names[seat] if player == self._log.players[seat] else player_names([player])[0]

    def amendments(self, turns: int) -> list[str]:
        """What was done between so many turns and the next."""
        last = len(self.turns)
        return [
            tell_amendment(each) for each in self._log.amendments if min(each.turns, last) == turns
        ]

    def view(self, turns: int) -> View:
        """The table after this many turns, as a spectator saw it."""
        return self._games[turns].view(None)

    @cached_property
    def best(self) -> list[Draft | None]:
        """For each turn. Empty until the game is over, because it shows cards that were held."""
        played = range(len(self.turns) if self._shows_hands else 0)
        found = (best_turns(self._position(turn)) for turn in played)
        return [turns[0] if turns else None for turns in found]

    def missed(self, turn: int) -> int:
        """How many more points there were to be had."""
        best = self.best[turn] if self.best else None
        return best.score.points - self.turns[turn].points if best else 0

    def miss(self, turn: int) -> Miss | None:
        best = self.best[turn] if self.best else None
        return miss_of(best, self._played(turn)) if best else None

    def chain_left(self, turn: int) -> tuple[Cell, ...]:
        """For the next player to complete with one card, if this turn left one."""
        if turn + 1 >= len(self.best):
            return ()
        return chain_left_by(self._played(turn), self._position(turn + 1).draft())

    def _position(self, turn: int) -> Position:
        return self._games[turn].view(self._games[turn].to_move).position

    def _played(self, turn: int) -> Draft:
        return self._position(turn).judge(self.turns[turn].move)

    def verdict(self, turn: int, *, names_cards: bool = True) -> str:
        if not self.best:
            return ""
        best, miss, mark = self.best[turn], self.miss(turn), self.mark(turn)
        if best is None:
            return _("No card could be laid.")
        if miss is None:
            praise = _("That was the best possible.")
            return f"{praise} {mark}".rstrip() if turn in self._unaided or not mark else mark
        sentence = (
            _("The best was {points}: {steps}.") if names_cards else _("The best was {points}.")
        )
        told = sentence.format(points=points(best.score.points), steps=steps_in_words(best.steps))
        return f"{told} {tell_miss(miss)} {mark}".rstrip()

    def mark(self, turn: int) -> str:
        """Why a person gets less praise or blame for this turn, if that is so."""
        _before, entry, player = self._played_by[turn]
        if player.bot or turn in self._unaided:
            return _("Played with points shown.") if entry.guide is Guide.POINTS else ""
        if not entry.own:
            return _("A bot played this turn.")
        if entry.aided:
            return _("Played with a hint, by autoplay or by the clock.")
        return _("Played again after a take-back.")

    @cached_property
    def _unaided(self) -> set[int]:
        return set(unaided_turns(self._log))

    @cached_property
    def is_own_game(self) -> bool:
        """Whoever is looking is one person, who played in it."""
        own = {each.player.name for each in self._played_by if each.player.key == self._own_key}
        return len(own) == 1

    @cached_property
    def _own_turns(self) -> list[int]:
        """Of whoever is looking, or for a spectator, of anyone. None until the game is over."""
        played = self._played_by[: len(self.best)]
        own = [n for n, each in enumerate(played) if each.player.key == self._own_key]
        return [number for number in own or range(len(played)) if played[number].entry.own]

    @cached_property
    def best_turn(self) -> int | None:
        """One that was found unaided, if any was."""
        scoring = [number for number in self._own_turns if self.turns[number].points]
        return max(scoring, key=lambda n: (n in self._unaided, self.turns[n].points), default=None)

    @cached_property
    def misses(self) -> list[int]:
        """The big ones, or if there is none, the biggest. The biggest is first."""
        missed = sorted(filter(self.missed, self._own_turns), key=lambda n: -self.missed(n))
        return [number for number in missed if number in self.big_misses] or missed[:1]

    @cached_property
    def big_misses(self) -> list[int]:
        made = ((number, self.turns[number].points) for number in self._own_turns)
        return [n for n, points in made if is_big_miss(points, points + self.missed(n))]

    def highlights(self) -> list[str]:
        """The best turn and the biggest miss, as far as there are any."""
        found = []
        if (turn := self.best_turn) is not None:
            sentence = _("Best turn: {turn}, {name}, for {points}.")
            made, name = points(self.turns[turn].points), self.name_at(turn)
            found.append(sentence.format(turn=self.numbered(turn), name=name, points=made))
        return [*found, *filter(None, [self.tell_biggest_miss()])]

    def tell_biggest_miss(self) -> str:
        if not (self.misses and (miss := self.miss(turn := self.misses[0]))):
            return ""
        sentence = _("Biggest miss: {turn}, where {kind} cost {points}.")
        lost, which = points(self.missed(turn)), self.numbered(turn)
        which += "" if self.is_own_game else f", {self.name_at(turn)}"
        return sentence.format(turn=which, kind=miss_name(miss.kind), points=lost)

    def tell_big_misses(self) -> str:
        listed = ", ".join(map(self.numbered, self.big_misses))
        sentence = _("Your big misses, which puzzle --mine sets again: {turns}.")
        return sentence.format(turns=listed) if listed else ""

    def puzzle(self, turn: int) -> Puzzle:
        """Where a card could be laid."""
        return from_turn(
            f"{self._log.charter.id} {turn}", self._games[turn], self.turns[turn].points
        )

    def shares(self) -> list[str]:
        """A person's counts only the turns that show skill."""
        found, possible = Counter[str](), Counter[str]()
        for number, best in enumerate(self.best):
            if best:
                name = self.name_at(number)
                counts = number in self._unaided or self._played_by[number].player.bot
                found[name] += self.turns[number].points if counts else 0
                possible[name] += best.score.points if counts else 0
        all_aided = _("{name} (no unaided turn)")
        shares = [
            f"{found[name] / most:.0%} {name}" if most else all_aided.format(name=name)
            for name, most in possible.items()
        ]
        return [_("Of the possible points:"), *shares] if shares else []
