"""Building a turn by taps. Which card is held is known only to the browser."""

from collections.abc import Sequence
from functools import partial

from cli.app.turn import Pass, TurnBuilder
from cli.games.tentative_turn import LitCell
from cli.i18n import _
from cli.page.blocks import laid_cards, paragraphs, picture
from cli.page.face_picker import FacePicker
from cli.page.popups import confirmation_panel
from cli.page.snapshot import (
    BoardPicture,
    Button,
    Cards,
    Fit,
    GridCard,
    HandTray,
    Panel,
    Paragraph,
    Slot,
)
from cli.page.stage import Stage
from cli.page.taps import Tap, capitalised
from cli.words import turns
from cli.words.text import Text
from engine import Card, Cell
from engine.cards import HAND_SIZE
from engine.cells import reading_order


class TouchEditor:
    def __init__(self, stage: Stage, turn: TurnBuilder) -> None:
        self._stage, self._controls, self._turn = stage, stage.controls, turn

    def board(self, game: str) -> BoardPicture:
        turn = self._turn
        tentative = turn.laid_in_order
        marked = laid_cards(turn.draft.board, turn.game, fresh=turn.fresh, tentative=tentative)
        touch = self._controls.offer("cell", self._touch, self._subject)
        is_refused = turn.remark is not None and turn.remark.style == "fault"
        return BoardPicture(
            game=game,
            turns=len(turn.game.turns),
            cards=marked,
            id=touch,
            faults=sorted(turn.faults) if is_refused else (),
            spoken_of=sorted(turn.named_cells),
            hinted=turn.marked,
            chains=turn.chains,
        )

    def hand(self, advice: Sequence[Text]) -> HandTray:
        turn = self._turn
        return HandTray(
            hand=[self._slot(n, card) if card else None for n, card in enumerate(turn.slots)],
            remark=turn.remark and Paragraph(*turn.remark),
            sum="" if turn.draft.move == turn.answer else turn.sum,
            advice=paragraphs([*advice, *turn.tips][-2:]),
        )

    def buttons(self, *, may_pass: bool = True) -> list[Button]:
        """Each keeps its place, so that a tap too many lands on nothing else."""
        turn, button, found = self._turn, self._controls.button, []
        subject = self._subject, turn.draft.steps
        if turn.draft.steps:
            return_all = partial(turn.lay_out, ())
            found.append(button("return", _("return all"), return_all, subject, icon="return"))
        elif not (turn.can_play and turn.may_pass):
            found.append(Button("return", capitalised(_("return all")), "return", is_disabled=True))
        if turn.can_play and may_pass and turn.may_pass and not turn.draft.laid:
            found.append(button("pass", _("pass"), self._ask_to_pass, subject, icon="pass"))
        label = capitalised(turn.end_label)
        if turn.can_end:
            return [*found, button("end", label, turn.end, subject, style="primary", is_final=True)]
        return [*found, Button("end", label, style="primary", is_disabled=True)]

    @property
    def _subject(self) -> object:
        return self._turn, self._turn.number

    def _slot(self, slot: int, card: Card) -> Slot:
        turn = self._turn
        lit, board = turn.lit_cells(card), turn.draft.board
        fits = [_fit(cell, lit[cell]) for cell in sorted(lit, key=reading_order)]
        if not turn.lights_cells:
            cells = sorted((*board.frontier, *board.jokers), key=reading_order)
            fits = [Fit(*cell, label=str(cell), kind="unlit") for cell in cells]
        advice = _("Now tap a lit cell.") if turn.lights_cells else _("Now tap where it goes.")
        return Slot(
            id=self._controls.offer(f"lay {slot}", partial(self._lay, slot), (self._subject, card)),
            card=picture(card),
            fits=fits,
            advice=turn.fits_nowhere(card) or advice,
            is_nudged=card == turn.nudged_card,
        )

    def _touch(self, tap: Tap) -> None:
        turn = self._turn
        if self._is_tentative(tap.cell):
            turn.return_card(tap.cell)
        else:
            turn.describe(tap.cell)

    def _is_tentative(self, cell: Cell) -> bool:
        return any(step.cell == cell for step in self._turn.draft.steps)

    def _lay(self, slot: int, tap: Tap) -> None:
        turn = self._turn
        turn.held = slot
        if self._is_tentative(tap.cell) and tap.cell not in turn.held_fits:
            turn.return_card(tap.cell)
        elif choice := turn.lay(tap.cell):
            self._stage.open(FacePicker(self._stage, choice).draw, choice.stands)
        turn.held = None

    def _ask_to_pass(self) -> None:
        stage, passing = self._stage, Pass(self._turn)

        def tradable(place: int, card: Card) -> GridCard:
            id = stage.controls.offer(f"trade {place}", lambda tap: passing.toggle(place), passing)
            return GridCard(picture(card), id, is_chosen=place in passing.chosen)

        def draw() -> Panel:
            hand = Cards([tradable(*each) for each in enumerate(passing.hand)], HAND_SIZE)
            more = [hand] if passing.most_traded else []
            return confirmation_panel(stage, passing.confirmation, more)

        stage.open(draw, passing.confirmation.stands)


def _fit(cell: Cell, lit: LitCell) -> Fit:
    if lit.is_swap:
        return Fit(*cell, label=f"{cell}: {_('win the joker')}", kind="swap")
    if lit.points is None:
        return Fit(*cell, label=f"{cell}: {_('fits')}", kind="lit")
    label = f"{cell}: {turns.points(lit.points)}"
    return Fit(*cell, label=label, kind="lit", points=str(lit.points))
