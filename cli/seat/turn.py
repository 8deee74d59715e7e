"""The turn being built: the card that is held, the cards laid so far, and what to say of them."""

from collections.abc import Callable, Collection, Sequence
from itertools import takewhile

from cli.games.tentative_turn import TentativeTurn
from cli.i18n import _
from cli.seat.view import Confirmation
from cli.words import turns
from cli.words.cards import card_name
from cli.words.cells import describe_cell, swap_offers
from cli.words.refusals import explain
from cli.words.text import Text
from engine import JOKER, Card, Cell, Face, IllegalMove, Joker, Move, Reason, Step, View


class TurnBuilder(TentativeTurn):
    """A game and an exercise each have one, and say what playing a move does."""

    def __init__(self, game: View, play: Callable[[Move], None]) -> None:
        super().__init__(game.position)
        self.game, self._play, self.can_play = game, play, game.is_my_turn
        self.number = 0
        """Rises with each new turn, so that an answer meant for an earlier one can be dropped."""
        self.held: int | None = None
        """The slot of the card that is picked up."""
        self.fresh = _laid_since_own_turn(game)
        self.to_show: tuple[Cell, ...] = ()
        """What has last appeared on the board, and should be in sight."""
        self.remark: Text | None = None
        self.faults: Collection[Cell] = ()

    def follow(self, game: View) -> None:
        """Cards that were laid out while waiting stay, for as long as they fit."""
        before, new = self.game, game.turns[len(self.game.turns) :]
        goes_on = game.turns[: len(before.turns)] == before.turns and not game.is_over
        if goes_on and game.seat == before.seat and all(each.seat != game.seat for each in new):
            self.game = game
            try:
                self.move_to(game.position)
            except IllegalMove as error:
                why = _("The board has changed, so your cards are back in your hand. {why}")
                self.held = None
                self.say(why.format(why=explain(error)), "fault")
        else:
            self.start_over(game)
        self.fresh = _laid_since_own_turn(game)
        self.to_show = tuple(step.cell for turn in new[-1:] for step in turn.move.steps)

    def start_over(self, game: View) -> None:
        self.game, self.draft, self.held = game, game.position.draft(), None
        self.number += 1
        self.say("")

    def say(self, remark: str, style: str = "", faults: Collection[Cell] = ()) -> None:
        self.remark, self.faults = Text(remark, style) if remark else None, faults

    @property
    def held_card(self) -> Card | None:
        return None if self.held is None else self.slots[self.held]

    @property
    def held_fits(self) -> dict[Cell, int | None]:
        return self.fits(self.held_card) if self.held_card else {}

    @property
    def has_cards(self) -> bool:
        return bool(self.game.hand) and not self.game.is_over

    @property
    def comments(self) -> list[Text]:
        lines = [self.remark] if self.remark else []
        if self.draft.laid:
            lines.append(Text(turns.score_sum(self.draft.score), "good"))
        return lines

    @property
    def tips(self) -> list[Text]:
        board, hand = self.draft.board, self.draft.hand
        may_swap = board.jokers and any(None in self.fits(c).values() for c in hand if c != JOKER)
        offers = swap_offers(board, hand) if may_swap and self.has_cards else []
        return [Text(offer, "tip") for offer in offers[:1]]

    def pick_up(self, slot: int | None) -> None:
        """Or puts the card down again, if it is the one that is held."""
        is_there = slot is not None and any(self.slots[slot : slot + 1])
        self.held = slot if is_there and slot != self.held else None
        self.say("")
        if self.held_card and not self.held_fits:
            self.say(_("The {card} fits nowhere just now.").format(card=card_name(self.held_card)))

    def lay(self, cell: Cell, face: Face | None = None) -> Sequence[Face]:
        """The held card, or says why not. If a joker needs a `face`, returns those to offer."""
        if (card := self.held_card) is None:
            return ()
        faces = self.faces_for_joker(cell) if card == JOKER else []
        if face is None and len(faces) > 1 and cell in self.held_fits:
            return faces
        try:
            self.add(Step(Joker(face or faces[0]) if faces else card, cell))
        except IllegalMove as error:
            is_dead = error.reason is Reason.JOKER_UNDECLARED  # there was no face to offer
            why = describe_cell(self.draft.board, cell) if is_dead else explain(error)
            self.say(why, "fault", error.cells)
        else:
            self.pick_up(None)
            self.to_show = (cell,)
        return ()

    def lay_out(self, steps: Sequence[Step], remark: str = "") -> None:
        """In place of whatever was laid."""
        self.set_steps(steps)
        self.held, self.to_show = None, tuple(step.cell for step in steps)
        self.say(remark, "tip")

    def return_card(self, cell: Cell | None = None) -> None:
        """To the hand: the one on this cell, or else the last."""
        steps = self.draft.steps
        self.keep(steps[:-1] if cell is None else (each for each in steps if each.cell != cell))
        self.pick_up(None)

    def end(self, traded: tuple[Card, ...] = ()) -> None:
        """With no card laid this is a pass, which `pass_question` should come before."""
        try:
            self._play(Move(self.draft.steps, passes=not self.draft.laid, traded=traded))
        except IllegalMove as error:
            self.say(explain(error), "fault", error.cells)

    @property
    def most_traded(self) -> int:
        return min(len(self.draft.hand), self.game.pile)

    @property
    def pass_question(self) -> Confirmation:
        offer = _("Choose any cards to trade for new ones, up to {n}.").format(n=self.most_traded)
        no_offer = _("The pile is empty, so there is nothing to trade.")
        text = [Text(offer if self.most_traded else no_offer)]
        if warning := turns.pass_warning(self.game):
            text.append(Text(warning, "fault"))
        return Confirmation(_("Pass?"), tuple(text), _("pass"))


def _laid_since_own_turn(game: View) -> tuple[Cell, ...]:
    """In the order in which they were laid."""
    latest = game.turns[-1:] if game.seat is None else game.turns[-game.players :]
    since = list(takewhile(lambda turn: turn.seat != game.seat, reversed(latest)))
    return tuple(step.cell for turn in reversed(since) for step in turn.move.steps)
