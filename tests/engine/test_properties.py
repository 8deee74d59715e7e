import subprocess
import sys
from collections import Counter

import pytest

from engine import RULE_SETS, Board, Game, Move, Setup
from engine.bots import LEVELS, bot_for
from engine.deal import FULL_DECK
from tests.games import after, states
from tests.programs import environment


def has_valid_lines(board):
    """The rule once more, without the engine's help. Undeclared jokers are left out."""
    for line in {line for cell in board for line in board.lines(cell)}:
        faces = [board[cell].face for cell in line if board[cell].face]
        for traits in zip(*((f.colour, f.shape, f.number) for f in faces), strict=True):
            if len(line) > 4 or len(set(traits)) not in (1, len(faces)):
                return False
    return True


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_every_state_of_a_game_is_sound(rules, seed):
    for game in states(seed, rules, players=2 + seed % 3):
        held = (card for hand in game.hands for card in hand)
        cards = [*held, *game.pile, *(card.held for card in game.board.values())]
        assert Counter(cards) == Counter(FULL_DECK)
        assert has_valid_lines(game.board)
        assert Board.parse(str(game.board)) == game.board
    assert all(Move.parse(str(turn.move)) == turn.move for turn in game.turns)
    assert sum(game.scores) == sum(turn.points for turn in game.turns)


ELSEWHERE = """
import sys
from engine import Game, Move, Setup
from engine.bots import LEVELS, bot_for
game = Game.start(Setup(seed="7", rules=sys.argv[1]))
for move in sys.argv[2:]:
    game = game.play(Move.parse(move))
print(game.digest, *(bot_for(level)(game.view(game.to_move)) for level in LEVELS), sep="\\n")
"""


@pytest.mark.parametrize("rules", RULE_SETS)
def test_another_process_reaches_the_same_digest_and_the_same_bot_moves(rules):
    game = after(8, 7, rules=rules)
    moves = [str(turn.move) for turn in game.turns]
    command = [sys.executable, "-c", ELSEWHERE, rules, *moves]
    printed = subprocess.check_output(command, env=environment(PYTHONHASHSEED="4242"), text=True)
    here = [str(bot_for(level)(game.view(game.to_move))) for level in LEVELS]
    assert printed.splitlines() == [game.digest, *here]


def test_the_digest_depends_on_hidden_cards():
    game = Game.start(Setup(seed="a"))
    first, second = game.hands[0][:2]
    one, other = (game.play(Move(traded=order)) for order in ((first, second), (second, first)))
    assert one.digest != other.digest
