"""Every symbol that we draw, and its stand-ins of the same width."""

import re
from typing import NamedTuple

from iota_net.text import show_joiners

_CONTROLS = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Symbols(NamedTuple):
    """Those that a terminal lacks, and what it shows for each."""

    missing: str = ""
    stand_ins: str = ""

    def shown(self, text: str) -> str:
        """Nothing in the result, from whatever source, can steer the terminal."""
        safe = _CONTROLS.sub("?", show_joiners(text))
        return safe.translate(str.maketrans(self.missing, self.stand_ins))


ALL = "●■▲✘×·•—…«»←→↑↓‹›─│╭╮╰╯┬┴┼▄▀▐▌█░¹²³⁴⁵⁶▛▜▙▟✓"
IN_ASCII = Symbols(ALL, 'cstxx.\'-~""<>^v<>-|+++++++_"||#.123456++++*')
"""A shape becomes its letter in the notation, which no digit or sign can be taken for."""

IN_PC_FONT = Symbols("●✘×—…‹›╭╮╰╯¹²³⁴⁵⁶▛▜▙▟✓", "○╬x-~<>┌┐└┘123456████√")
"""The bare Linux console has only code page 437, and Windows' old console lacks a heavy cross."""
