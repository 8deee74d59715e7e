"""Completes a typed move with the cards in hand, and the cells that the guide lights for them."""

from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cli.app.turn import TurnBuilder
from cli.failure import WrongUsage
from cli.games.tentative_turn import TentativeTurn
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.parsing.text import tidy
from cli.words.cards import card_name
from cli.words.cells import tell_fit
from engine import JOKER, IllegalMove, Joker, NotationError, Step
from engine.notation import PASS, parse_card


class MoveCompleter(Completer):
    def __init__(self, turn: TurnBuilder) -> None:
        self._turn = turn

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        done, _space, word = document.text_before_cursor.rpartition(" ")
        part = 2 if "@" in word else 0
        with suppress(IllegalMove, NotationError, WrongUsage):  # it is only half typed
            for text, about in self._offers(done, word):
                # Only what follows the @ must match, because a joker is offered with a face.
                if text.lower().partition("@")[part].startswith(word.lower().partition("@")[part]):
                    yield Completion(text, -len(word), display_meta=about)

    def _offers(self, done: str, word: str) -> Iterator[tuple[str, str]]:
        turn = TentativeTurn(self._turn.game.position, self._turn.guide)
        move = read_move(done) if done.strip() else None
        turn.set_steps(move.steps if move else ())
        hand = dict.fromkeys(turn.draft.hand)
        if move and move.passes:
            yield from ((str(card), card_name(card)) for card in hand if card not in move.traded)
        elif "@" not in word:
            yield from ((f"{card}@", card_name(card)) for card in hand)
            if not turn.draft.laid:
                yield PASS, _("pass")
        else:
            card = parse_card(tidy(word.partition("@")[0]))
            for cell, fit in turn.lit_cells(card).items():
                faces = turn.faces_for_joker(cell) if card == JOKER else []
                step = Step(Joker(faces[0]) if faces else card, cell)
                yield str(step), tell_fit(fit)
