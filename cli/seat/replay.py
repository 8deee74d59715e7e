"""Stepping back and forth through a review. Its `best` should have been worked out beforehand."""

from functools import cached_property

from cli.i18n import _
from cli.seat.review import Review
from cli.seat.view import Offer, ReviewView, ShownMove, TurnRow
from cli.skill.puzzles import Puzzle
from cli.words import turns
from cli.words.text import Text
from engine import Draft


class Replay:
    def __init__(self, review: Review) -> None:
        self._review, self._last = review, len(review.game.turns)
        self._turns, self._shows_best = min(1, self._last), False
        self._is_riddle = False
        """The best turn is held back, so that the miss can be tried again."""

    @property
    def view(self) -> ReviewView:
        review, best = self._review, self._best
        game, shown = review.view(self._turns), best if self._shows_best else None
        moves = [ShownMove(_("played"), turn.laid, turn.points) for turn in game.turns[-1:]]
        steps = game.turns[-1].move.steps if game.turns else ()
        offers = [Offer("earlier", _("earlier")), Offer("later", _("later"))]
        offers.append(Offer("first", _("first"), is_prominent=False))
        offers.append(Offer("last", _("last"), is_prominent=False))
        if review.best:
            choices = tuple((_in_words(row), str(row.number)) for row in self._rows)
            heading = _("The turns, and the points missed")
            offers.append(Offer("turns", _("all turns"), heading=heading, choices=choices))
        if review.big_misses:
            offers.append(Offer("next-miss", _("next miss")))
        if best:
            offers += [
                Offer("try", _("try it")),
                Offer("best", _("played") if shown else _("best")),
            ]
        if best and not self._is_riddle:
            moves.append(ShownMove(_("best"), best.laid, best.score.points))
        return ReviewView(
            banner=_("Turn {n} of {turns}").format(n=self._turns, turns=self._last),
            number=self._turns,
            turns=self._rows,
            game=game,
            players=review.players_after(self._turns),
            played_by=tuple(map(review.name_at, range(self._turns))),
            board=shown.board if shown else game.board,
            cells=frozenset((*game.board, *(best.board if best else ()))),
            marked=tuple(step.cell for step in (shown.steps if shown else steps)),
            shows_best=shown is not None,
            moves=tuple(moves),
            comments=self._comments(),
            shares=tuple(review.shares()),
            offers=tuple(offers),
        )

    def do(self, offer: str, words: str = "") -> Puzzle | None:
        """`try` gives the position as a puzzle."""
        if offer == "try":
            return self._review.puzzle(self._turns - 1)
        now, misses = self._turns, self._review.big_misses
        if offer == "next-miss":
            now = 1 + next((turn for turn in misses if turn >= now), misses[0])
        if offer == "turns":
            now = int(words)
        places = {"earlier": now - 1, "later": now + 1, "first": 0, "last": self._last}
        self._turns = max(0, min(places.get(offer, now), self._last))
        self._shows_best = offer == "best" and not self._shows_best
        self._is_riddle = offer == "next-miss"
        return None

    @property
    def _best(self) -> Draft | None:
        return self._review.best[self._turns - 1] if self._turns and self._review.best else None

    @cached_property
    def _rows(self) -> tuple[TurnRow, ...]:
        review = self._review
        return tuple(
            TurnRow(
                n + 1,
                review.players_after(n + 1)[turn.seat].style,
                review.name_at(n),
                turn.points,
                review.missed(n),
            )
            for n, turn in enumerate(review.game.turns)
        )

    def _comments(self) -> tuple[Text, ...]:
        review, number = self._review, self._turns - 1
        happenings = [Text(each, "dim") for each in review.happenings(self._turns)]
        if not self._turns:
            return tuple(happenings)
        turn = review.game.turns[number]
        told = turns.score_sum(turn.score) if turn.laid else turns.passing(turn)
        riddle = _("There was much more to be had. Try it again, or see the best.")
        verdict = riddle if self._is_riddle else review.verdict(number, names_cards=False)
        return Text(f"{review.name_at(number)}: {told}"), Text(verdict, "tip"), *happenings[-3:]


def _in_words(row: TurnRow) -> str:
    missed = _("(missed {n})").format(n=row.missed) if row.missed else ""
    return f"{row.number}. {row.name}: {row.points} {missed}".rstrip()
