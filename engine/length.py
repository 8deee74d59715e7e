"""How long a game is likely to be. `python -m tests.benchmarks.seats` measures it."""

_TURNS = {
    ("yotta", False): 22.5,
    ("yotta", True): 11.5,
    ("classic", False): 33,
    ("classic", True): 16,
}
"""In a whole game between bots of level 8. The number of players hardly changes it."""


def turns_each(rules: str, players: int, *, short: bool) -> int:
    """In one game. Beginners lay fewer cards at once, and so get more."""
    return round(_TURNS[rules, short] / players)
