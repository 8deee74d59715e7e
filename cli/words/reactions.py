"""What can be said with one tap. It travels as chat, and each reader gets it in their language."""

from typing import NamedTuple

from cli.i18n import N_


class Reaction(NamedTuple):
    id: str
    words: str
    label: str
    usage: str


REACTIONS = {
    "\N{CLAPPING HANDS SIGN}": Reaction("bravo", "bravo браво", N_("Bravo!"), N_("bravo: applaud")),
    "\N{FACE WITH OPEN MOUTH}": Reaction("wow", "wow ого", N_("Wow!"), N_("wow: be amazed")),
    "\N{FACE WITH TEARS OF JOY}": Reaction("haha", "haha хаха", N_("Ha-ha!"), N_("haha: laugh")),
}
"""By the emoji that is sent."""
