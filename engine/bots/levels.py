"""The twelve levels, and the names that four of them have."""

NUMBERS = {"easy": 1, "medium": 9, "hard": 11, "expert": 12}
_NAMES = {number: name for name, number in NUMBERS.items()}
LADDER = tuple(_NAMES.get(number, str(number)) for number in range(1, 13))
"""The weakest first, each by its name if it has one."""


def canonical(level: object) -> str | None:
    """As it stands in `LADDER`. None if it is no level."""
    return next((each for n, each in enumerate(LADDER, 1) if str(level) in (each, str(n))), None)


def number_of(level: str) -> int:
    return LADDER.index(level) + 1


def nearest_named(level: str) -> str:
    return min(NUMBERS, key=lambda name: abs(NUMBERS[name] - number_of(level)))
