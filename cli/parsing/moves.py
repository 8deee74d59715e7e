"""Reads moves in the notation or in words of either language: `blue square 3 at 2,-1`, `пас`."""

import re
from collections.abc import Iterator

from cli.parsing.text import QUOTES, tidy
from engine import Misread, Move, NotationError
from engine.notation import is_pass, parse_card, split_words
from iota_net.text import show_joiners

_PARTS = {
    "R": r"red|красн\w+",
    "G": r"green|зел[её]н\w+",
    "B": r"blue|син\w\w|голуб\w+",
    "O": r"orange|yellow|оранжев\w+|ж[её]лт\w+",
    "c": r"circles?|круг\w*|кружок",
    "s": r"squares?|квадрат\w*",
    "t": r"triangles?|треугольник\w*",
    "x": r"cross(es)?|plus|крест\w*|плюс",
    "1": r"1|one|один|единиц[ау]",
    "2": r"2|two|два|двойк[ау]",
    "3": r"3|three|три|тройк[ау]",
    "4": r"4|four|четыре|четв[её]рк[ау]",
}
_WORDS = {"J": r"joker|wild|джокер\w*", "pass": r"пасс?|пасую|trade|обмен"}
_LINKS = {
    " @ ": r"\b(at|on|на)\b|(?<=\s)в(?=\s)",
    " = ": r"\b(as|как)\b",
    " ": r"\b(and|then|и|потом)\b",
}
_LEAD_IN = re.compile(r"^([^:@]*: |[0-9]+\. )")
"""What stands before a move in a hint or a list, and is pasted along with it."""
_BARE_CELL = re.compile(r"(?<=\w) (?=[(\[]?[+-]?\d+, ?[+-]?\d)")


def read_move(text: str) -> Move:
    """Raises `NotationError`, which names the word at fault, or `WrongUsage`."""
    return Move.parse(to_notation(_LEAD_IN.sub("", tidy(text), count=1).strip(f" .{QUOTES}")))


def to_notation(text: str) -> str:
    text = show_joiners(tidy(text))
    for link, pattern in _LINKS.items():
        text = re.sub(pattern, link, text, flags=re.IGNORECASE)
    text = _BARE_CELL.sub("@", " ".join(split_words(text)))
    return " ".join(_steps(split_words(text)))


def _steps(words: Iterator[str]) -> Iterator[str]:
    for word in words:
        head, at, cell = word.partition("@")
        joker, equals, head = head.rpartition("=")
        card = _meaning(head, _WORDS) or head
        if letters := _meaning(head, _PARTS):
            said = [head]
            while len(letters) < 3 and not at and (following := next(words, None)):
                head, at, cell = following.partition("@")
                if not (letter := _meaning(head, _PARTS)):
                    raise NotationError(Misread.NOT_A_CARD, head)
                letters += letter
                said.append(head)
            kinds = {list(_PARTS).index(letter) // 4 for letter in letters}
            if len(kinds) < 3:
                raise NotationError(Misread.NOT_A_CARD, " ".join(said))
            card = letters
        elif card and not is_pass(card):
            parse_card(card)  # now, or the words after it would take the blame
        yield f"{_meaning(joker, _WORDS) or joker}{equals}{card}{at}{cell}"


def _meaning(word: str, meanings: dict[str, str]) -> str | None:
    matching = (m for m, pattern in meanings.items() if re.fullmatch(pattern, word, re.IGNORECASE))
    return next(matching, None)
