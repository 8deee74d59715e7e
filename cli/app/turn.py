"""The turn being built: the card that is held, the cards laid so far, and what to say of them."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import partial
from itertools import takewhile

from cli.app.moments import in_order, turns_in_a_round
from cli.app.popups import Confirmation
from cli.failure import Failure
from cli.games.tentative_turn import LitCell, TentativeTurn, carried_over
from cli.i18n import _
from cli.people.misses import chains_of
from cli.words import turns
from cli.words.cards import card_name
from cli.words.cells import describe_cell, swap_offers
from cli.words.refusals import cells_named, explain
from cli.words.text import Text
from engine import (
    JOKER,
    Card,
    Cell,
    Draft,
    Face,
    IllegalMove,
    Joker,
    Move,
    Property,
    Reason,
    Step,
    Turn,
    View,
)
from engine.cards import FACES
from engine.duplicate import TABLE, DuplicateView
from iota_net.protocol.guides import Guide


class NextStep(Enum):
    """What a beginner should be told to do. Each front end says it for its own controls."""

    CHOOSE_A_CARD = auto()
    CHOOSE_A_CELL = auto()
    GO_ON_OR_END = auto()
    PLAN = auto()


class TurnBuilder(TentativeTurn):
    """A game and an exercise each have one, and say what playing a move does."""

    def __init__(self, game: View, play: Callable[[Move], None]) -> None:
        super().__init__(game.position)
        self.game, self._play, self.can_play = game, play, game.is_my_turn
        self.answer: Move | None = None
        """In a duplicate game, the one that has been given, and stands unless another is."""
        self.number = 0
        """Rises with each new turn, so that an answer meant for an earlier one can be dropped."""
        self.held: int | None = None
        """The slot of the card that is picked up."""
        self._note_fresh(_since_own_turn(game))
        self.nudge = ""
        """A hint that stands for the whole of this turn."""
        self._nudged_card: Card | None = None
        self.advised_trade: tuple[Card, ...] = ()
        self.to_show: tuple[Cell, ...] = ()
        """What has last appeared on the board, and should be in sight."""
        self.remark: Text | None = None
        self.faults: Collection[Cell] = ()
        self.marked: Cell | None = None
        """The cell that a hint speaks of."""
        self._named: Collection[Cell] = ()
        self._spoilt: Draft | None = None
        """Cards that another's turn sent back to the hand, while the remark is about them."""

    def follow(self, game: View) -> None:
        """Cards that were laid out while waiting stay, for as long as they fit."""
        before, new = self.game, game.turns[len(self.game.turns) :]
        goes_on = game.turns[: len(before.turns)] == before.turns and not game.is_over
        has_same_cards = (game.seat, game.hand) == (before.seat, before.hand)
        if goes_on and has_same_cards and all(e.seat not in (game.seat, TABLE) for e in new):
            self.game = game
            if new:
                self._follow_board()
        else:
            self.start_over(game)
        self._note_fresh(_since_own_turn(game))
        self.to_show = tuple(step.cell for turn in new[-1:] for step in turn.move.steps)

    def _note_fresh(self, played: Sequence[Turn]) -> None:
        self.fresh: dict[Cell, int | None] = {}
        """The cards that others have just laid, each with any number."""
        for turn in played:
            self.fresh |= in_order([step.cell for step in turn.move.steps], self.game.rules)
        self.fresh_chains = tuple(chain for turn in played for chain in chains_of(turn.score))

    def use_guide(self, guide: Guide) -> None:
        if guide is not self.guide:
            self.guide = guide
            self._remark_on_held_card()

    def _follow_board(self) -> None:
        """Whatever was said of the old board is said anew, or not at all."""
        position, laid = self.game.position, self._spoilt or self.draft
        try:
            self.move_to(position)
            carried_over(laid, position)
        except IllegalMove as error:
            why = _("The board has changed, so your cards are back in your hand. {why}")
            self.say(why.format(why=explain(error)), "fault", error.cells, cells_named(error))
            self.held, self._spoilt = None, laid
        else:
            self._remark_on_held_card()

    def start_over(self, game: View) -> None:
        self.game, self.draft, self.held = game, game.position.draft(), None
        self.number, self.nudge, self.advised_trade = self.number + 1, "", ()
        self.say("")

    def say(
        self,
        remark: str,
        style: str = "",
        faults: Collection[Cell] = (),
        named: Collection[Cell] = (),
    ) -> None:
        """`faults` are the cells that break a rule, and `named` those that the remark names."""
        self.remark = Text(remark, style) if remark else None
        self.faults, self._named, self._spoilt = faults, named, None

    def describe(self, cell: Cell) -> None:
        told = self.about(cell)
        self.say(told, named=[cell] if told else ())

    def about(self, cell: Cell) -> str:
        """With no guide, what an empty cell needs is for the player to see."""
        board = self.draft.board
        return describe_cell(board, cell) if self.lights_cells or cell in board else ""

    @property
    def held_card(self) -> Card | None:
        return None if self.held is None else self.slots[self.held]

    @property
    def held_fits(self) -> dict[Cell, int | None]:
        return self.fits(self.held_card) if self.held_card else {}

    @property
    def held_lit_cells(self) -> dict[Cell, LitCell]:
        return self.lit_cells(self.held_card) if self.held_card else {}

    @property
    def laid_in_order(self) -> dict[Cell, int | None]:
        return in_order([step.cell for step in self.draft.steps], self.game.rules)

    @property
    def chains(self) -> tuple[tuple[Cell, ...], ...]:
        """Those that the laid cards make, or before any is laid, those that others just made."""
        return chains_of(self.draft.score) if self.draft.steps else self.fresh_chains

    def fits_nowhere(self, card: Card) -> str:
        """The sentence, if the guide says that it is so."""
        if self.lights_cells and not self.fits(card):
            return _("The {card} fits nowhere just now.").format(card=card_name(card))
        return ""

    @property
    def has_cards(self) -> bool:
        """To play with. A spectator of a duplicate game only sees them."""
        return bool(self.game.hand) and self.game.seat is not None and not self.game.is_over

    @property
    def may_pass(self) -> bool:
        return not isinstance(self.game, DuplicateView)

    @property
    def end_label(self) -> str:
        return _("end turn") if self.may_pass else _("send answer")

    @property
    def can_end(self) -> bool:
        """With the cards that are laid, unless they are the answer already."""
        return self.can_play and bool(self.draft.laid) and self.draft.move != self.answer

    @property
    def comments(self) -> list[Text]:
        lines = [self.remark] if self.remark else []
        return [*lines, Text(self.sum, "good")] if self.sum else lines

    @property
    def sum(self) -> str:
        """Of the cards that are laid."""
        if not self.is_joined_up:
            return _("Now fill the line, so that it touches the other cards.")
        if not self.draft.laid:
            return ""
        return turns.sum_with_chains(self.draft.score)

    @property
    def tips(self) -> list[Text]:
        nudge = [self.nudge] if self.nudge and not self.remark else []
        return [Text(each, "tip") for each in (*self._swap_offer.values(), *nudge)]

    def give_nudge(self, nudge: str, card: Card | None = None) -> None:
        """`card` is the one to begin with, if the nudge names it."""
        self.nudge, self._nudged_card = nudge, card
        self.say(f"{nudge} {_('Ask again for the whole turn.')}", "tip")

    @property
    def nudged_card(self) -> Card | None:
        """To be marked in the hand, until a card is laid."""
        return self._nudged_card if self.nudge and not self.draft.steps else None

    @property
    def named_cells(self) -> Collection[Cell]:
        """Those whose coordinates are in the `comments`, or without any, in the `tips`."""
        return self._named if self.comments else self._swap_offer.keys()

    @property
    def next_step(self) -> NextStep | None:
        if not self.has_cards or self.draft.move == self.answer:
            return None
        if self.held is not None:
            return NextStep.CHOOSE_A_CELL
        if not self.can_play:
            return None if self.draft.steps else NextStep.PLAN
        if self.draft.steps:
            return NextStep.GO_ON_OR_END if self.draft.hand else None
        return NextStep.CHOOSE_A_CARD

    @property
    def _swap_offer(self) -> dict[Cell, str]:
        board, hand = self.draft.board, self.draft.hand
        lit = (fit for card in hand if card != JOKER for fit in self.lit_cells(card).values())
        may_swap = board.jokers and any(fit.is_swap for fit in lit)
        return dict([*swap_offers(board, hand).items()][:1]) if may_swap and self.has_cards else {}

    def pick_up(self, slot: int | None) -> None:
        """Or puts the card down again, if it is the one that is held."""
        is_there = self.has_cards and slot is not None and any(self.slots[slot : slot + 1])
        self.held = slot if is_there and slot != self.held else None
        self._remark_on_held_card()

    def _remark_on_held_card(self) -> None:
        self.say(self.fits_nowhere(self.held_card) if self.held_card else "")

    def lay(self, cell: Cell, face: Face | None = None) -> "FaceChoice | None":
        """The held card, or says why not. If a joker needs a `face`, returns the choice of one."""
        if self.held is None or (card := self.held_card) is None:
            return None
        faces = self.faces_on_offer(cell) if card == JOKER else []
        if face is None and len(faces) > 1 and cell in self.held_fits:
            return FaceChoice(self, self.held, cell)
        try:
            self.add(Step(Joker(face or faces[0]) if faces else card, cell))
        except IllegalMove as error:
            is_dead = error.reason is Reason.JOKER_UNDECLARED  # there was no face to offer
            why = describe_cell(self.draft.board, cell) if is_dead else explain(error)
            self.say(why, "fault", error.cells, cells_named(error))
        else:
            self.pick_up(None)
            self.to_show = (cell,)
        return None

    def faces_on_offer(self, cell: Cell) -> list[Face]:
        """For a joker, the highest first. With no guide, those that do not fit are there too."""
        fitting = self.faces_for_joker(cell)
        if self.lights_cells or not fitting:
            return fitting
        return sorted(FACES, key=lambda face: -face.number)

    def lay_out(self, steps: Sequence[Step], remark: str = "") -> None:
        """In place of whatever was laid."""
        self.set_steps(steps)
        self.held, self.to_show = None, tuple(step.cell for step in steps)
        self.nudge = "" if remark else self.nudge
        self.say(remark, "tip")

    def advise_a_pass(self) -> None:
        """With a trade, or the same cards would fit nowhere until the game had stalled."""
        self.advised_trade = self.game.hand[: self.game.pile]
        trade = _("No card fits anywhere: pass, and trade your cards.")
        self.lay_out((), trade if self.advised_trade else _("No card fits anywhere: pass."))

    def return_card(self, cell: Cell | None = None) -> None:
        """To the hand: the one on this cell, or else the last."""
        steps = self.draft.steps
        self.keep(steps[:-1] if cell is None else (each for each in steps if each.cell != cell))
        self.pick_up(None)

    def end(self, traded: tuple[Card, ...] = ()) -> None:
        """With no card laid this is a pass, which should come from a `Pass`."""
        self.say("")
        try:
            self._play(Move(self.draft.steps, passes=not self.draft.laid, traded=traded))
        except IllegalMove as error:
            self.say(explain(error), "fault", error.cells)
        except Failure as failure:
            self.say(str(failure), "fault")


class FaceChoice:
    """Which card a joker is to stand for. Others may play while it is being chosen."""

    def __init__(self, turn: TurnBuilder, slot: int, cell: Cell) -> None:
        self._turn, self._number, self._slot, self._cell = turn, turn.number, slot, cell

    @property
    def faces(self) -> list[Face]:
        return self._turn.faces_on_offer(self._cell)

    @property
    def advice(self) -> str:
        scores = _("The joker scores the number that you choose.")
        return f"{_('These cards fit here.')} {scores}" if self._turn.lights_cells else scores

    def variations(self, face: Face) -> dict[Property, list[Face]]:
        """For each property that is open, the faces that differ from this one in no other."""
        faces, found = self.faces, {}
        for varied in Property:
            kept = [each for each in Property if each is not varied]
            alike = [f for f in faces if all(f.traits[e] == face.traits[e] for e in kept)]
            if len(alike) > 1:
                found[varied] = sorted(alike)
        return found

    def stands(self) -> bool:
        turn = self._turn
        is_there = turn.number == self._number and turn.slots[self._slot] == JOKER
        return is_there and self._cell in turn.fits(JOKER)

    def choose(self, face: Face) -> None:
        self._turn.held = self._slot
        self._turn.lay(self._cell, face)
        self._turn.held = None  # also if it does not fit


class Pass:
    """A pass that has yet to be confirmed, and the cards that are chosen for trading."""

    def __init__(self, turn: TurnBuilder, traded: Sequence[Card] = ()) -> None:
        self._turn, self._number, self.hand = turn, turn.number, turn.draft.hand
        self.most_traded = min(len(self.hand), turn.game.pile)
        self.chosen: list[int] = []
        """Places in the `hand`."""
        for card in traded or (() if turn.draft.steps else turn.advised_trade):
            places = (n for n, each in enumerate(self.hand) if each == card)
            self.chosen.append(next(n for n in places if n not in self.chosen))

    def toggle(self, place: int) -> None:
        if place in self.chosen:
            self.chosen.remove(place)
        elif len(self.chosen) < self.most_traded:
            self.chosen.append(place)

    @property
    def confirmation(self) -> Confirmation:
        """An answer that comes after the clock has run out must not play the next turn."""
        turn, traded = self._turn, tuple(self.hand[place] for place in self.chosen)
        offer = _("Choose any cards to trade for new ones, up to {n}.").format(n=self.most_traded)
        no_offer = _("The pile is empty, so there is nothing to trade.")
        text = [Text(offer if self.most_traded else no_offer)]
        if warning := turns.pass_warning(turn.game):
            text.append(Text(warning, "fault"))
        trading = _("pass and trade {cards}").format(cards=turns.cards(len(traded)))
        return Confirmation(
            heading=_("Pass?"),
            text=tuple(text),
            label=trading if traded else _("pass"),
            confirm=partial(turn.end, traded),
            stands=lambda: turn.number == self._number and turn.can_play,
        )


def _since_own_turn(game: View) -> list[Turn]:
    latest = game.turns[-1:] if game.seat is None else game.turns[-turns_in_a_round(game) :]
    return list(takewhile(lambda turn: turn.seat != game.seat, reversed(latest)))[::-1]
