"""The plain search: every step that the rules allow, in every order. Slow, and plainly right."""

import time

from engine import IllegalMove


def every_turn(draft, deadline=float("inf")):
    if time.perf_counter() > deadline:
        raise TimeoutError
    for card in dict.fromkeys(draft.hand):
        for longer in draft.options(card):
            if longer.steps[-1].cell in draft.laid_cells:
                continue  # swapping back a joker just laid is the same as laying the card
            try:
                if longer.laid:
                    yield longer.finish()
            except IllegalMove:
                pass
            yield from every_turn(longer, deadline)


def distinct_scores(position, deadline=float("inf")):
    """The best points for each set of cards on a set of cells, from the highest down."""
    best = {}
    for turn in every_turn(position.draft(), deadline):
        key = frozenset(turn.laid_cells), *sorted(str(step.card.held) for step in turn.laid)
        best[key] = max(best.get(key, 0), turn.score.points)
    return sorted(best.values(), reverse=True)
