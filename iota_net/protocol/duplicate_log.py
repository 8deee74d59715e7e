"""The log of a duplicate game. Its entries are whole rounds, and the host writes them all.

Nobody is ever to move, so none of the rules about turns and seats applies. Besides head starts, its
only amendments are a latecomer and a recovered answer.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from engine import IllegalMove, Move, NotationError, Score, Turn
from engine.duplicate import DuplicateGame, Round
from iota_net.errors import Junk
from iota_net.protocol.charter import MAX_SEATS, Charter, Player, Share
from iota_net.protocol.entries import (
    Answer,
    AnyEntry,
    ClosedRound,
    Entry,
    HeadStart,
    Latecomer,
    RecoveredAnswer,
    Revision,
)
from iota_net.protocol.log import Log, Played, digest_of, first_digest
from iota_net.protocol.result import Result
from iota_net.text import is_same_name

_parse = lru_cache(maxsize=64)(Move.parse)


@dataclass(frozen=True)
class DuplicateLog(Log):
    game: DuplicateGame
    before_rounds: tuple[DuplicateGame, ...] = ()
    """The game as it stood when each round closed."""
    round_ids: tuple[str, ...] = ()
    """Of the rounds that have closed. See `round_id`."""

    @staticmethod
    def begin(charter: Charter) -> "DuplicateLog":
        terms, players = charter.terms, charter.players
        game = DuplicateGame.begin(
            len(players), seed=charter.seed, rules=terms.rules, short=terms.short
        )
        return DuplicateLog(charter, (), (first_digest(charter, game),), game, players)

    @cached_property
    def round_id(self) -> str:
        """Of the round to be played. It names the position, so amendments leave it as it is."""
        return digest_of(self.digests[0], str(self.game.board), str(self.game.position.hand))

    def close_round(self, answers: Sequence[Answer | None], laid: Move | None = None) -> Self:
        """`answers` are by seat. Raises `ValueError` for an illegal one, or a wrong `laid`."""
        moves = [_parse(each.move) if each else None for each in answers]
        laid = laid or self.game.to_lay(moves)
        game = self.game.close_round(moves, laid)
        lines = (str(move or "") for move in (laid, *moves))
        digest = digest_of(self.digest, *lines, game.digest)
        return replace(
            self,
            entries=(*self.entries, ClosedRound(tuple(answers), str(laid), digest)),
            digests=(*self.digests, digest),
            game=game,
            before_rounds=(*self.before_rounds, self.game),
            round_ids=(*self.round_ids, self.round_id),
        )

    def allows(self, revision: Revision) -> bool:
        if self.game.is_over or not self.has_room(len(self.round_ids)):
            return False
        match revision:
            case Latecomer(seat, player):
                is_new = bool(player.key) and not any(
                    each.key == player.key or is_same_name(each.name, player.name)
                    for each in self.players
                )
                return is_new and seat == len(self.players) < MAX_SEATS
            case RecoveredAnswer(_, number):
                return number < len(self.round_ids) and self._improves_on_its_round(revision)
        return isinstance(revision, HeadStart) and super().allows(revision)

    def amend(self, revision: Revision) -> Self:
        """Raises `Junk` unless the log `allows` it."""
        match revision:
            case Latecomer(seat, player) if self.allows(revision):
                game, players = self.game.with_latecomer(), (*self.players, player)
                text = f"latecomer {seat} {player.key} {player.name}"
                return self._amended(replace(self, game=game, players=players), revision, text)
            case RecoveredAnswer(seat, number, answer) if self.allows(revision):
                game = self.game.with_answer(number, seat, move := _parse(answer.move))
                text = f"recovered-answer {seat} {number} {move}"
                return self._amended(replace(self, game=game), revision, text)
        return super().amend(revision)

    def seat_named(self, name: str) -> int | None:
        return self._seats_by_name.get(name)

    def answer(self, number: int, seat: int) -> Answer | None:
        """In the round of that number, from 0."""
        return self._answers.get((number, seat))

    def before_turn(self, number: int) -> DuplicateGame:
        return self.before_rounds[number]

    def answers_of(self, seat: int) -> Iterator[tuple[Played, Turn]]:
        """For each round, as if they were turns. With no answer it is a pass that nobody chose."""
        for number, closed in enumerate(self.game.rounds):
            player, given = self.players[seat], self.answer(number, seat)
            answer, is_own = given or Answer(""), bool(given and player.key)
            entry = Entry(answer.move, is_own, self.round_ids[number], answer.aided, answer.guide)
            turn = closed.answer_of(seat) or Turn(seat, Move(), Score(), laid=(), traded=0)
            yield Played(self.before_rounds[number], entry, player), turn

    @cached_property
    def result(self) -> Result:
        shares = ([Share(player, len(self.round_ids))] for player in self.players)
        return Result.of(self.game.scores, (), shares, is_final=self.game.is_over)

    @cached_property
    def mover(self) -> Player | None:
        return None

    def free_seats(self, asker: str, present: Collection[str]) -> list[int]:
        return []

    @cached_property
    def _seats_by_name(self) -> dict[str, int]:
        return {player.name: seat for seat, player in enumerate(self.players)}

    @cached_property
    def _answers(self) -> dict[tuple[int, int], Answer | None]:
        rounds = enumerate(each for each in self.entries if isinstance(each, ClosedRound))
        found = {(n, seat): answer for n, e in rounds for seat, answer in enumerate(e.answers)}
        revisions = (each.revision for each in self.amendments)
        recovered = (each for each in revisions if isinstance(each, RecoveredAnswer))
        return found | {(each.round, each.seat): each.answer for each in recovered}

    def _improves_on_its_round(self, recovered: RecoveredAnswer) -> bool:
        """It is legal, and the round has no answer of that player's that scores as much."""
        closed, seat = self.game.rounds[recovered.round], recovered.seat
        if seat >= len(closed.answers) or recovered.answer == self.answer(recovered.round, seat):
            return False
        if (points := points_of(recovered.answer, closed)) is None:
            return False
        return closed.answers[seat] is None or points > closed.points_of(seat)

    def _add(self, entry: AnyEntry) -> Log:
        if not isinstance(entry, ClosedRound):
            raise Junk("not a round")
        return self.close_round(entry.answers, _parse(entry.laid))

    def _own_turns_in(self, entry: AnyEntry) -> int:
        """The square of its people's answers, so that a room outranks one who plays on alone."""
        answers = entry.answers if isinstance(entry, ClosedRound) else ()
        seated = zip(answers, self.players, strict=False)
        return sum(bool(answer and player.key) for answer, player in seated) ** 2


def points_of(answer: Answer, in_round: DuplicateGame | Round) -> int | None:
    """A game stands for its open round. None if the answer is not legal there."""
    with suppress(IllegalMove, NotationError):
        return in_round.judge(_parse(answer.move)).score.points
    return None


def begin_log(charter: Charter) -> Log:
    """Of either kind."""
    return (DuplicateLog if charter.terms.duplicate else Log).begin(charter)
