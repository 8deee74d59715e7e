"""Stepping back and forth through a review."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from cli.app.front_end import Activity, FrontEnd
from cli.app.moments import ShownMove, in_order
from cli.app.offers import Group, Offer
from cli.app.popups import Choice
from cli.app.practice.practice import Practice
from cli.app.practice.puzzles import solve
from cli.app.review.review import Review
from cli.app.review.transcript import read_replay
from cli.app.review.view import ReviewView, TurnChoice, TurnRow
from cli.app.waiting import wait_for
from cli.i18n import _
from cli.people.misses import chains_of
from cli.words.misses import tell_miss
from cli.words.text import Text
from engine import Cell, Draft, Score
from iota_net.background import in_background


class Replay(Activity[None]):
    """The review's `best` must have been worked out beforehand."""

    def __init__(self, front_end: FrontEnd, review: Review) -> None:
        super().__init__(front_end)
        self._review, self._last = review, len(review.turns)
        self._turns = min(1, self._last) if review.best_turn is None else review.best_turn + 1
        self._shows_best, self._misses_seen = False, 0
        self._is_riddle = False
        """The best turn is held back, so that the miss can be tried again."""

    @property
    def view(self) -> ReviewView:
        review, best, missed = self._review, self._best, self._missed
        game, shown = review.view(self._turns), best if self._shows_best else None
        moves = [ShownMove(_("played"), turn.laid, turn.points) for turn in game.turns[-1:]]
        steps = game.turns[-1].move.steps if game.turns else ()
        if best and not self._is_riddle:
            moves.append(ShownMove(_("best"), best.laid, best.score.points))
        score = shown.score if shown else game.turns[-1].score if game.turns else Score()
        return ReviewView(
            banner=self._banner,
            number=self._turns,
            game=game,
            players=review.players_after(self._turns),
            played_by=tuple(map(review.name_at, range(self._turns))),
            board=shown.board if shown else game.board,
            cells=frozenset((*game.board, *(best.board if best else ()), *chain(*missed))),
            marked=in_order([step.cell for step in (shown.steps if shown else steps)], game.rules),
            chains=chains_of(score),
            missed=missed,
            shows_best=shown is not None,
            moves=tuple(moves),
            comments=self._comments(),
            shares=tuple(review.shares()),
            offers=tuple(self._offers()),
        )

    @property
    def _banner(self) -> str:
        review, turn = self._review, self._turns - 1
        if self._is_riddle and turn == review.misses[0]:
            banner = _("Biggest miss: {turn}")
        elif turn == review.best_turn:
            banner = _("Your best: {turn}") if review.is_own_game else _("The best: {turn}")
        else:
            return review.tell_place(self._turns)
        return banner.format(turn=review.numbered(turn))

    @property
    def _missed(self) -> tuple[tuple[Cell, ...], ...]:
        if not self._turns:
            return ()
        if miss := self._review.miss(self._turns - 1):
            return miss.lines
        return tuple(filter(None, [self._review.chain_left(self._turns - 1)]))

    def in_words(self) -> Iterator[str]:
        """At a shared keyboard, for each of its people."""
        others = (make() for make in self._review.of_other_players().values())
        for review in (self._review, *(each for each in others if each.is_own_game)):
            yield from read_replay(review)

    def go_to(self, turns: int, *, is_riddle: bool = False) -> None:
        self._turns = max(0, min(turns, self._last))
        self._shows_best, self._is_riddle = False, is_riddle

    def _offers(self) -> Iterator[Offer]:
        yield Offer("earlier", _("earlier"), lambda _words: self.go_to(self._turns - 1))
        yield Offer("later", _("later"), lambda _words: self.go_to(self._turns + 1))
        yield Offer("first", _("first"), lambda _words: self.go_to(0), is_prominent=False)
        yield Offer("last", _("last"), lambda _words: self.go_to(self._last), is_prominent=False)
        if self._best:
            yield Offer("try", _("try it"), self._try_again)
            yield Offer("best", _("played") if self._shows_best else _("best"), self._switch_best)
        if self._review.best:
            yield Offer("turns", _("all turns"), self._list_turns, group=Group.LOOK)
        if self._review.of_other_players():
            yield Offer("other-player", _("another player"), self._list_players, group=Group.LOOK)
        if misses := self._review.misses:
            label = _("next miss") if self._misses_seen % len(misses) else _("biggest miss")
            yield Offer("next-miss", label, self._go_to_next_miss)

    def _try_again(self, _words: str) -> None:
        puzzle = self._review.puzzle(self._turns - 1)
        self.cover_with(partial(solve, practice=Practice(self.profile.records, puzzle, iter(()))))

    def _switch_best(self, _words: str) -> None:
        self._shows_best, self._is_riddle = not self._shows_best, False

    def _list_turns(self, _words: str) -> None:
        rows = self._rows
        options = {_in_words(row): partial(self.go_to, row.number) for row in rows}
        heading, at = _("The turns, and the points missed"), max(0, self._turns - 1)
        self.front_end.choose(TurnChoice(heading, options, at=at, turns=rows))

    def _list_players(self, _words: str) -> None:
        def look_at(make: Callable[[], Review]) -> None:
            self._review, self._misses_seen = make(), 0
            self.go_to(self._turns)

        others = self._review.of_other_players().items()
        options = {name: partial(look_at, make) for name, make in others}
        self.front_end.choose(Choice(_("Whose answers"), options))

    def _go_to_next_miss(self, _words: str) -> None:
        misses = self._review.misses
        self.go_to(misses[self._misses_seen % len(misses)] + 1, is_riddle=True)
        self._misses_seen += 1

    @property
    def _best(self) -> Draft | None:
        return self._review.best[self._turns - 1] if self._turns and self._review.best else None

    @property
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
            for n, turn in enumerate(review.turns)
        )

    def _comments(self) -> tuple[Text, ...]:
        review, number = self._review, self._turns - 1
        amendments = [Text(each, "dim") for each in review.amendments(self._turns)]
        if not self._turns:
            return tuple(amendments)
        told = review.tell_turn(number, names_cards=False)
        verdict = review.verdict(number, names_cards=False)
        if self._is_riddle and (miss := review.miss(number)):
            verdict = f"{tell_miss(miss)} {_('Try it again, or see the best.')}"
        is_opening = number == review.best_turn and not self._misses_seen
        comments = (
            Text(review.tell_biggest_miss() if is_opening else "", "tip"),
            Text(told),
            Text(verdict, "tip"),
            Text(review.tell_of_others(number)),
        )
        return *(each for each in comments if each.text), *amendments[-3:]


def _in_words(row: TurnRow) -> str:
    missed = _("(missed {n})").format(n=row.missed) if row.missed else ""
    return f"{row.number}. {row.name}: {row.points} {missed}".rstrip()


async def show_review(front_end: FrontEnd, review: Review) -> None:
    finding = in_background(lambda: review.best)
    if await wait_for(front_end, _("Finding the best moves..."), finding) is not None:
        await front_end.show(Replay(front_end, review))
