"""The seeded deal. It uses SHA-256, because `random.shuffle` may change between Pythons."""

from dataclasses import dataclass
from hashlib import sha256

from engine.cards import FACES, HAND_SIZE, JOKER, JOKERS, Card, Face
from engine.rules import RULE_SETS

MIN_PLAYERS = 2
MAX_PLAYERS = 4
SHORT_GAME_FACES = 32
FULL_DECK: tuple[Card, ...] = (*FACES, *[JOKER] * JOKERS)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All that a game depends on, besides its moves."""

    seed: str
    players: int = MIN_PLAYERS
    rules: str = RULE_SETS[0]
    short: bool = False

    def __post_init__(self) -> None:
        if self.rules not in RULE_SETS:
            raise ValueError(f"rules must be one of {RULE_SETS}, not {self.rules!r}")
        if not MIN_PLAYERS <= self.players <= MAX_PLAYERS:
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players")


@dataclass(frozen=True)
class Deal:
    hands: tuple[tuple[Card, ...], ...]
    starter: Face
    pile: tuple[Card, ...]


def shuffled_deck(seed: str, *, short: bool = False) -> tuple[Card, ...]:
    """The deck, top first."""
    order = sorted(range(len(FULL_DECK)), key=lambda i: sha256(f"{seed}:{i}".encode()).digest())
    deck = [FULL_DECK[index] for index in order]
    left_out = [card for card in deck if card != JOKER][SHORT_GAME_FACES:] if short else []
    return tuple(card for card in deck if card not in left_out)


def deal(setup: Setup, hand_count: int | None = None) -> Deal:
    """By default, a hand for each player."""
    deck = shuffled_deck(setup.seed, short=setup.short)
    dealt = (hand_count or setup.players) * HAND_SIZE
    hands = tuple(deck[start : start + HAND_SIZE] for start in range(0, dealt, HAND_SIZE))
    starter, *pile = deck[dealt:]
    while not isinstance(starter, Face):
        starter, *pile = (*pile, starter)
    return Deal(hands, starter, tuple(pile))
