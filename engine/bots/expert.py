"""The bot that plays to win.

It shortlists turns by their points, the cards they keep and the openings they leave. Then it deals
the unseen cards again and again, to weigh the best reply to each and its own next turn.
"""

from dataclasses import dataclass, replace

from engine.bots.board_risk import BoardRisk
from engine.bots.dice import Dice
from engine.bots.endgame import endgame_move
from engine.bots.hand_value import worth_for
from engine.bots.simple import fresh_hand
from engine.bots.weights import WEIGHTS, Weights
from engine.cards import HAND_SIZE, JOKER, Card, Face, Joker
from engine.errors import IllegalMove
from engine.moves import Move, Step
from engine.search.finder import Finder
from engine.view import View

BUDGET = 400_000
"""The work for one turn, in the units of `Finder.work`."""

_LONGLIST = 80
_SHORTLIST = 12
_MOST_DEALS = 96
_ROUNDS = 3
"""The worse half of the shortlist is dropped after each round of deals."""


@dataclass
class _Candidate:
    move: Move
    kept: tuple[Card, ...]
    finder: Finder
    value: int
    """In hundredths of a point, as is `outlook`."""
    outlook: int = 0
    """Summed over the deals so far."""


def expert(view: View, weights: Weights | None = None, budget: int = BUDGET) -> Move:
    if view.passes_left == 1 and sorted(view.scores)[-2] < view.scores[view.to_move]:
        return Move()  # which ends the game, and wins it
    if not view.pile:
        return endgame_move(view, budget)
    weights = weights or WEIGHTS[view.rules]
    return _with_safe_jokers(view, _weigh(view, _shortlist(view, weights), weights, budget))


def _shortlist(view: View, weights: Weights) -> list[_Candidate]:
    finder, worth = Finder(view.rules, view.board), worth_for(view, weights)
    turns = finder.best(view.hand, view.pile, _LONGLIST if weights.opening else _SHORTLIST, worth)
    unseen = view.unseen
    moves = [turn.move for turn in turns]
    if not turns or view.passes_left > view.players:
        moves.append(fresh_hand(view))
    candidates = []
    for move in moves:
        done = view.position.judge(move)
        # A trade draws cards but leaves the pile no smaller, so it counts as keeping them all.
        value = done.score.points + (worth(done.hand) if done.laid else worth(view.hand))
        openings = BoardRisk(done.board)
        risk = weights.opening * HAND_SIZE * openings.points(unseen) // len(unseen)
        risk -= int(weights.blockade * openings.blockade(unseen, done.hand))
        finder = Finder(view.rules, done.board)
        candidates.append(_Candidate(move, done.hand, finder, 100 * value - risk))
    return sorted(candidates, key=lambda each: -each.value)[: _SHORTLIST + 1]


def _weigh(view: View, candidates: list[_Candidate], weights: Weights, budget: int) -> Move:
    dice, unseen = Dice.of(view), view.unseen
    rival = view.hand_sizes[(view.to_move + 1) % view.players]
    deals = spent = 0
    for round_number in range(1, _ROUNDS + 1):
        while (
            len(candidates) > 1
            and spent < budget * round_number // _ROUNDS
            and deals < _MOST_DEALS * round_number // _ROUNDS
        ):
            deck = tuple(dice.shuffled(unseen))
            for each in candidates:
                spent -= each.finder.work
                drawn = min(HAND_SIZE - len(each.kept), view.pile)
                pile = view.pile - drawn + len(each.move.traded)
                each.outlook -= weights.reply * _top(each.finder, deck[:rival], pile)
                if weights.follow_up:
                    hand = each.kept + deck[rival : rival + drawn]
                    each.outlook += weights.follow_up * _top(each.finder, hand, pile)
                spent += each.finder.work
            deals += 1
        candidates.sort(key=lambda each: -each.value * max(deals, 1) - each.outlook)
        del candidates[(len(candidates) + 1) // 2 :]
    return candidates[0].move


def _top(finder: Finder, hand: tuple[Card, ...], pile: int) -> int:
    return sum(turn.points for turn in finder.best(hand, pile))


def _with_safe_jokers(view: View, move: Move) -> Move:
    """Declares each joker, where it can, as a card that we hold, or else one that nobody can."""
    on_table = [card for card in view.board.values() if isinstance(card, Face)]
    for place, (card, cell) in enumerate(move.steps):
        if card.held != JOKER or not card.face:
            continue
        done = view.position.judge(move)
        just_laid = [step.card for step in done.laid]
        for face in (*done.hand, *on_table, *just_laid):
            if isinstance(face, Face) and face.number == card.number:
                steps = (*move.steps[:place], Step(Joker(face), cell), *move.steps[place + 1 :])
                try:
                    view.position.judge(replace(move, steps=steps))
                except IllegalMove:
                    continue
                move = replace(move, steps=steps)
                break
    return move
