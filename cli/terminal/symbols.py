"""Every symbol that we draw, and its stand-ins of the same width."""

ALL = "●■▲✘×·•—…«»←→↑↓‹›─│╭╮╰╯┬┴┼▄▀▐▌█░"

IN_ASCII = str.maketrans(ALL, 'cstxx.\'-~""<>^v<>-|+++++++_"||#.')
"""A shape becomes its letter in the notation, which no digit or sign can be taken for."""

IN_PC_FONT = str.maketrans("●✘×—…‹›╭╮╰╯", "○╬x-~<>┌┐└┘")
"""The bare Linux console has only code page 437, and Windows' old console lacks a heavy cross."""
