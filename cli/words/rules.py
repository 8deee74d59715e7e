"""The rules, as a player needs them."""

from cli.i18n import N_, _

_SHARED = (
    (
        N_("Cards"),
        N_(
            "Each has a colour, a shape and a number from 1 to 4. There are 64, all different, "
            "and two jokers. You hold four."
        ),
    ),
    (
        N_("Lines"),
        N_(
            "Two to four cards side by side make a line. In a line, the colours are all the "
            "same or all different; so are the shapes, and so are the numbers. A line of four is a "
            "chain."
        ),
    ),
)
ABOUT_LINES = 1
"""The place of that paragraph."""
_OWN = {
    "yotta": (
        (
            N_("Your turn"),
            N_(
                "Lay one to four cards, one at a time, anywhere. Each must touch a card by "
                "a side, and leave its row and its column valid. Then draw back up to four."
            ),
        ),
        (
            N_("Points"),
            N_(
                "Each card scores as it lands: the numbers in its row plus the numbers in its "
                "column, counting only lines. A chain counts double for the card that completes it."
            ),
        ),
        (
            N_("Jokers"),
            N_(
                "Say which card a joker stands for; it scores that number. Whoever holds that "
                "very card may swap it for the joker at any point of their turn."
            ),
        ),
    ),
    "classic": (
        (
            N_("Your turn"),
            N_(
                "Lay one to four cards, all in one line with no gap. At least one must "
                "touch an earlier card, and every line must stay valid. Then draw back up to four."
            ),
        ),
        (
            N_("Points"),
            N_(
                "Add up every line that you made or extended. Double the total for each chain, "
                "again for laying four cards, and again for your last card once the pile is empty."
            ),
        ),
        (
            N_("Jokers"),
            N_(
                "A joker stands for any card that fits all its lines, and counts 0. Before "
                "you lay a card, you may swap for it any card that fits in its place."
            ),
        ),
    ),
}
_CLOSING = (
    (
        N_("Passing"),
        N_("Instead of laying cards you may pass, and trade any of your cards for new ones."),
    ),
    (
        N_("The end"),
        N_(
            "The game ends when the pile is empty and a player has no cards; or when nobody "
            "lays a card for three rounds, or for one with the pile empty. The highest total wins."
        ),
    ),
)


_DUPLICATE = (
    (
        N_("Everyone at once"),
        N_(
            "All have the same board and the same hand. In each round everyone answers with a "
            "turn, in private, and scores it. An answer can be changed until all have answered "
            "or the time is up. Then the best possible turn is laid, and the hand is filled."
        ),
    ),
    (
        N_("The end"),
        N_(
            "A hand that fits nowhere goes under the pile. The game ends when no card is left, "
            "or none that is left fits. The highest total wins."
        ),
    ),
)


def rules_under_headings(rules: str, *, duplicate: bool = False) -> list[tuple[str, str]]:
    paragraphs = (*_SHARED, *_OWN[rules], *(_DUPLICATE if duplicate else _CLOSING))
    return [(_(heading), _(text)) for heading, text in paragraphs]


def duplicate_rules() -> str:
    """What differs when all play at once, as one paragraph."""
    (heading, play), (_heading, end) = _DUPLICATE
    return f"{_(heading)}. {_(play)} {_(end)}"


def rules_text(rules: str, *, duplicate: bool = False) -> list[str]:
    paragraphs = rules_under_headings(rules, duplicate=duplicate)
    return [f"{heading}. {text}" for heading, text in paragraphs]
