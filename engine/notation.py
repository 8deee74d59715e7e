"""Reads the notation as people type it. Each type writes its own, in its `repr`.

Bs3          a face: colour R G B O, shape c s t x, number
J  J=Bs3     a joker, bare or declared
Bs3@2,-1     a step: a card and its cell
pass Rc1 J   a pass, and the cards it trades
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from engine.cards import (
    COLOUR_LETTERS,
    JOKER,
    NUMBERS,
    SHAPE_LETTERS,
    Card,
    Colour,
    Face,
    Joker,
    Shape,
)
from engine.cells import Cell
from engine.errors import Misread, NotationError

PASS = "pass"

_LOOK_ALIKES = str.maketrans("восѕтхуј", "bocstxyj")
_COLOURS = {letter.lower(): Colour(i) for i, letter in enumerate(COLOUR_LETTERS)}
_COLOURS["y"] = Colour.ORANGE  # the boxed game prints it yellow
_SHAPES = {letter: Shape(i) for i, letter in enumerate(SHAPE_LETTERS)}
_NUMBERS = {str(number): number for number in NUMBERS}

_DASH = re.compile("[\u2010-\u2015\u2212]")
_COORDINATES = r"[+-]? ?[0-9]+ ?, ?[+-]? ?[0-9]+"
_TYPED_CELL = re.compile(rf"@ ?(?:[(\[] ?{_COORDINATES} ?[)\]]|{_COORDINATES})")
_JOINER = re.compile(" ?([@=]) ?")
_CELL = re.compile(r"[(\[]?([+-]?[0-9]{1,4}),([+-]?[0-9]{1,4})[)\]]?")
_SEPARATORS = ",;"
_TIGHT_SEPARATOR = re.compile(r"[,;](?=[^\W\d])")


@lru_cache(maxsize=256)
def parse_card(word: str) -> Card:
    letters = word.strip().lower().translate(_LOOK_ALIKES)
    if letters == "j":
        return JOKER
    declared = letters.startswith("j=")
    face = _face(letters.removeprefix("j="))
    if face is None:
        raise NotationError(Misread.NOT_A_CARD, word)
    return Joker(face) if declared else face


def parse_hand(text: str) -> tuple[Card, ...]:
    """Cards as they are held, so a joker has no face."""
    return tuple(parse_held(word) for word in split_words(text.replace(",", " ")))


def parse_held(word: str) -> Card:
    card = parse_card(word)
    if card != card.held:
        raise NotationError(Misread.NOT_A_CARD, word)
    return card


@lru_cache(maxsize=1024)
def parse_cell(text: str) -> Cell:
    match = _CELL.fullmatch(_plain(text).replace(" ", ""))
    if match is None:
        raise NotationError(Misread.NOT_A_CELL, text)
    return Cell(int(match[1]), int(match[2]))


def parse_step(word: str) -> tuple[Card, Cell]:
    card_text, _, cell_text = word.partition("@")
    card = parse_card(card_text or word)
    if not cell_text:
        raise NotationError(Misread.NO_CELL, card_text)
    return card, parse_cell(cell_text)


def is_pass(word: str) -> bool:
    return word.lower().replace("р", "p").replace("а", "a") == PASS


def split_words(text: str) -> Iterator[str]:
    """Splits at spaces, except those typed inside a step."""
    tight = _TYPED_CELL.sub(lambda cell: cell[0].replace(" ", ""), _plain(text))
    for word in _TIGHT_SEPARATOR.sub(" ", _JOINER.sub(r"\1", tight)).split():
        if word := word.strip(_SEPARATORS):
            yield word


def _plain(text: str) -> str:
    """Single spaces and ASCII forms, without the invisible marks that pasting brings along."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    normal = unicodedata.normalize("NFKC", text)
    visible = (c for c in normal if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(_DASH.sub("-", "".join(visible)).split())


def _face(letters: str) -> Face | None:
    colours = [_COLOURS[letter] for letter in letters if letter in _COLOURS]
    shapes = [_SHAPES[letter] for letter in letters if letter in _SHAPES]
    numbers = [_NUMBERS[letter] for letter in letters if letter in _NUMBERS]
    if len(letters) == 3 and colours and shapes and numbers:
        return Face.of(colours[0], shapes[0], numbers[0])
    return None
