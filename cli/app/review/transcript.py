"""A whole review in sentences, for those who cannot step through it."""

from collections.abc import Iterator

from cli.app.review.review import Review
from cli.i18n import _
from cli.words.players import player_names
from cli.words.readouts import read_board
from cli.words.results import tell_winners
from cli.words.turns import tell_scores


def read_replay(review: Review) -> Iterator[str]:
    turns = len(review.turns)
    end = review.view(turns)
    yield from review.highlights()
    yield from read_board(review.view(0).board)
    yield from review.amendments(0)
    for number in range(turns):
        told = review.tell_turn(number, names_cards=True)
        notes = review.verdict(number), review.tell_of_others(number)
        yield " ".join(filter(None, (f"{number + 1}. {told}", *notes)))
        yield from review.amendments(number + 1)
    yield tell_scores(end, player_names(review.result.players) if end.is_over else review.names)
    yield tell_winners(review.result) if end.is_over else _("The game is not finished.")
    yield from review.shares()
    yield from filter(None, [review.tell_big_misses()])
