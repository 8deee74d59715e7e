"""A finished game, turn by turn, with the best that each turn could have been."""

from collections.abc import Callable
from functools import partial

from cli.i18n import _
from cli.page.blocks import laid_cards, latest_turns, paragraphs, picture, scores
from cli.page.scenes.exercise import draw_exercise
from cli.page.snapshot import Board, Paragraph, Row, Screen
from cli.page.stage import Stage
from cli.page.taps import capitalised
from cli.seat.practice import Practice
from cli.seat.puzzle import Puzzles
from cli.seat.replay import Replay
from cli.seat.view import Offer


class ReviewScene:
    def __init__(self, stage: Stage, replay: Replay, leave: Callable[[], None]) -> None:
        self._stage, self._replay, self._leave = stage, replay, leave
        self._puzzle: Puzzles | None = None

    def draw(self) -> Screen:
        if self._puzzle:
            return draw_exercise(self._stage, self._puzzle, self._leave_puzzle)
        view, button = self._replay.view, self._stage.controls.button
        mark = "best" if view.shows_best else "fresh"
        cards = laid_cards(view.board, view.game, **{mark: view.marked})
        room = sorted(view.cells.difference(view.board))
        mover = view.game.turns[-1].seat if view.game.turns else None
        moves = [
            Row(
                name=capitalised(move.label),
                cards=[picture(step.card) for step in move.laid],
                points=f"+{move.points}",
            )
            for move in view.moves
            if move is view.moves[0] or move.points > view.moves[0].points
        ]
        buttons = {
            offer: button(offer.id, offer.label, partial(self._take, offer), self, icon=offer.id)
            for offer in view.offers
            if offer.is_prominent
        }
        lists = [each for offer, each in buttons.items() if offer.choices]
        shares = " ".join([*view.shares[:1], ", ".join(view.shares[1:])]).strip()
        return Screen(
            banner=Paragraph(view.banner),
            tools=[*lists, button("leave", _("back"), self._leave, self, icon="close")],
            players=scores(view.players, view.game, mover),
            board=Board("review", view.number, cards, room=room),
            caption=[*moves, *paragraphs([*view.comments, shares], "dim")],
            history=latest_turns(view.game, view.played_by),
            buttons=[each for each in buttons.values() if each not in lists],
        )

    def _take(self, offer: Offer) -> None:
        do = partial(self._do, offer.id)
        if offer.choices:
            self._stage.open(partial(self._stage.choices, offer, do))
        else:
            do()

    def _do(self, offer: str, words: str = "") -> None:
        if puzzle := self._replay.do(offer, words):
            self._puzzle = Puzzles(Practice(self._stage.profile.home, puzzle, iter(())))

    def _leave_puzzle(self) -> None:
        self._puzzle = None
