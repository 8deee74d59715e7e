"""How long a game is likely to be. `python -m tests.benchmarks.seats` measures it."""

_TURNS = {
    ("yotta", False): 22.5,
    ("yotta", True): 11.5,
    ("classic", False): 33,
    ("classic", True): 16,
}
"""In a whole game between bots of level 8. The number of players hardly changes it."""


_ROUNDS = {("yotta", False): 17, ("yotta", True): 9, ("classic", False): 31, ("classic", True): 16}
"""In a duplicate game, whoever plays it. `python -m tests.benchmarks.duplicate` measures them."""


_POSSIBLE = {
    ("yotta", False): 673,
    ("yotta", True): 316,
    ("classic", False): 653,
    ("classic", True): 306,
}
"""The points of their best turns, measured likewise."""


def rounds_in(rules: str, *, short: bool) -> int:
    return _ROUNDS[rules, short]


def points_possible_in(rules: str, *, short: bool) -> int:
    return _POSSIBLE[rules, short]


def turns_each(rules: str, players: int, *, short: bool) -> int:
    """In one game. Beginners lay fewer cards at once, and so get more."""
    return round(_TURNS[rules, short] / players)
