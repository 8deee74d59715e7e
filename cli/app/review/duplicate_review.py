"""A duplicate game round by round: one player's answers, beside the turns that were laid."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial

from cli.app.players import PlayerView, player_views, with_ranks
from cli.app.review.review import Review
from cli.i18n import _
from cli.words import rounds
from cli.words.turns import percent
from engine import Cell, Draft, View
from engine.duplicate import DuplicateView
from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.log import Log


class DuplicateReview(Review):
    """With no `seat`, the answers are those of whoever is looking, or else of the leader."""

    def __init__(self, log: DuplicateLog, own_key: str, seat: int | None = None) -> None:
        super().__init__(log, own_key)
        self._views = [each.view(None) for each in (*log.before_rounds, log.game)]
        self._end, scores = self._views[-1], log.game.scores
        candidates = (seat, log.seat_of(own_key), scores.index(max(scores)))
        self._seat = next(each for each in candidates if each is not None)
        self._for_seat = partial(DuplicateReview, log, own_key)
        answers = list(log.answers_of(self._seat))
        self._played_by = tuple(played for played, _turn in answers)
        self.turns = tuple(turn for _played, turn in answers)

    def of_other_players(self) -> Mapping[str, Callable[[], Review]]:
        others = (seat for seat in range(len(self.names)) if seat != self._seat)
        return {self.names[seat]: partial(self._for_seat, seat) for seat in others}

    def tell_place(self, turns: int) -> str:
        return _("Round {n} of {rounds}").format(n=turns, rounds=len(self.turns))

    def tell_turn(self, number: int, *, names_cards: bool) -> str:
        if self.turns[number].laid:
            return super().tell_turn(number, names_cards=names_cards)
        return _("{name} gave no answer.").format(name=self.name_at(number))

    def tell_of_others(self, turn: int) -> str:
        return rounds.tell_finders(self._end.rounds[turn], self.names)

    def players_after(self, turns: int) -> tuple[PlayerView, ...]:
        players = player_views(self._log.players)
        return with_ranks(players, self._after(turns), [False] * len(players), shows_round=True)

    def view(self, turns: int) -> View:
        """As if the player's last answer had been laid, and not the best turn."""
        board = self._played(turns - 1).board if turns else self._games[0].board
        return replace(self._after(turns), board=board, turns=self.turns[:turns])

    @cached_property
    def best(self) -> list[Draft | None]:
        """Even before the end, since a round that has closed holds no secret."""
        return [each.judge(each.laid.move) for each in self._end.rounds]

    def chain_left(self, turn: int) -> tuple[Cell, ...]:
        return ()

    def mark(self, turn: int) -> str:
        return super().mark(turn) if self.turns[turn].laid else ""

    def shares(self) -> list[str]:
        """Only the player's own, since the ranking has everyone's."""
        share = percent(self._end.share(self._seat))
        return [_("Of the possible points:"), f"{share} {self.name_at(0)}"] if share else []

    @cached_property
    def _unaided(self) -> set[int]:
        return {n for n, e in enumerate(self._played_by) if e.entry.own and not e.entry.aided}

    def _after(self, turns: int) -> DuplicateView:
        played, seated = self._end.rounds[:turns], enumerate(self._log.head_starts)
        scores = (ahead + sum(each.points_of(seat) for each in played) for seat, ahead in seated)
        return replace(self._views[turns], hand=(), rounds=played, scores=tuple(scores))


def review_of(log: Log, own_key: str, *, is_secret: bool = False) -> Review:
    """Of either kind of game."""
    if isinstance(log, DuplicateLog):
        return DuplicateReview(log, own_key)
    return Review(log, own_key, is_secret=is_secret)
