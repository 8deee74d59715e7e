"""A turn as something to be shown: card by card, with its lines, its total and what it changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cli.i18n import _
from cli.people.misses import chains_of
from cli.words import turns
from engine import Cell, LineScore, Score, Step, Turn, View
from engine.duplicate import TABLE, DuplicateView


class Landing(NamedTuple):
    """Of one card."""

    cell: Cell
    lines: tuple[LineScore, ...]
    """Those that score now, since no later card of the turn is in them."""
    total: int
    """Of the turn so far. Any doubling of the whole turn comes with its last card."""
    chain_name: str
    """Of the turn so far."""


@dataclass(frozen=True, kw_only=True)
class Moment:
    number: int
    """Of the turn, from 1."""
    turn: Turn
    name: str
    """Of whoever played it."""
    takes_lead: bool

    @property
    def landings(self) -> list[Landing]:
        steps, found, scored = self.turn.move.steps, [], list[LineScore]()
        for place, step in enumerate(steps):
            later = {each.cell for each in steps[place + 1 :] if each in self.turn.laid}
            lines = tuple(
                line
                for line in (self.turn.score.lines if step in self.turn.laid else ())
                if step.cell in line.cells and later.isdisjoint(line.cells)
            )
            scored += lines
            is_last = place == len(steps) - 1
            total = self.turn.points if is_last else sum(line.points for line in scored)
            found.append(Landing(step.cell, lines, total, turns.chain_name(Score(tuple(scored)))))
        return found

    @property
    def chains(self) -> tuple[tuple[Cell, ...], ...]:
        return chains_of(self.turn.score)

    @property
    def chain_name(self) -> str:
        return turns.chain_name(self.turn.score)

    @property
    def notes(self) -> list[str]:
        """What else is worth a word, to follow the name."""
        won = [_("wins a joker")] if self.turn.swaps else []
        return [*won, _("takes the lead")] if self.takes_lead else won

    @property
    def in_short(self) -> str:
        outcome = f"+{self.turn.points}" if self.turn.laid else turns.passing(self.turn)
        told = ", ".join([f"{self.name} {outcome}", *self.notes])
        return f"{self.chain_name} {told}".lstrip()

    def so_far(self, cards: int) -> str:
        """`in_short`, when only so many of its cards have landed."""
        latest = self.landings[:cards][-1]
        return f"{latest.chain_name} {self.name} +{latest.total}".lstrip()

    @property
    def sentences(self) -> list[str]:
        """To be read aloud."""
        told = [turns.tell_turn(self.turn, self.name), self.chain_name]
        lead = _("{name} takes the lead.").format(name=self.name) if self.takes_lead else ""
        return [each for each in (*told, lead) if each]


class ShownMove(NamedTuple):
    """One of two turns that are set side by side."""

    label: str
    laid: tuple[Step, ...]
    points: int


def turns_in_a_round(game: View) -> int:
    return 1 if isinstance(game, DuplicateView) else game.players


def moments_of(game: View, played_by: Sequence[str], since: int = 0) -> list[Moment]:
    """Of the turns after the first `since`."""
    scores, found = list(game.scores), list[Moment]()
    for number in reversed(range(max(0, since), len(game.turns))):
        turn = game.turns[number]
        takes_lead = False
        if turn.seat != TABLE:
            scores[turn.seat] -= turn.points
            own, rival = scores[turn.seat], max(scores[: turn.seat] + scores[turn.seat + 1 :])
            takes_lead = rival > 0 and own <= rival < own + turn.points
        name = played_by[number]
        found.insert(0, Moment(number=number + 1, turn=turn, name=name, takes_lead=takes_lead))
    return found


def in_order(cells: Sequence[Cell], rules: str) -> dict[Cell, int | None]:
    """The cards of one turn, numbered if their order decides the score."""
    is_numbered = rules == "yotta" and len(cells) > 1
    return {cell: number if is_numbered else None for number, cell in enumerate(cells, 1)}
