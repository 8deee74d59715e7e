"""What a player looks up, with pictures where a terminal has to use words."""

from collections.abc import Sequence

from cli.page.blocks import paragraphs, picture, turn_row
from cli.page.snapshot import Block, Cards, Grid, GridCard, Panel, Paragraph
from cli.seat.view import GameView, Sheet
from engine import JOKER, Card
from engine.cards import FACES
from engine.notation import parse_hand

_SMALL_CARDS = 8
"""In a row."""
_CHAINS = ("Rc1 Rs2 Rt3 Rx4", "Rt2 Gt2 Bt2 Ot2")
_ABOUT_LINES = 1
"""The paragraph of the rules that those illustrate."""


def any_sheet(sheet: Sheet) -> Panel:
    """A table is turned on its side, since it has few rows and a phone is narrow."""
    blocks: list[Block] = [Grid([*zip(*sheet.table, strict=True)])] if sheet.table else []
    blocks += paragraphs(sheet.text)
    if sheet.cards is not None:
        blocks.append(_among_all(sheet.cards))
    return Panel(sheet.heading, blocks, is_read_from_end=sheet.is_read_from_end)


def moves(sheet: Sheet, play: GameView) -> Panel:
    rows = [*map(turn_row, play.game.turns, play.played_by)]
    return Panel(sheet.heading, rows or paragraphs(sheet.text), is_read_from_end=True)


def rules(sheet: Sheet) -> Panel:
    """Each paragraph's first sentence is its heading."""
    blocks: list[Block] = []
    for number, paragraph in enumerate(sheet.text):
        heading, _stop, text = paragraph.text.partition(". ")
        blocks += Paragraph(heading, "title"), Paragraph(text)
        if number == _ABOUT_LINES:
            chains = ([GridCard(picture(card)) for card in parse_hand(each)] for each in _CHAINS)
            blocks += (Cards(chain, _SMALL_CARDS) for chain in chains)
    return Panel(sheet.heading, blocks)


def _among_all(cards: Sequence[Card]) -> Cards:
    """Each card has its own place, so that one is found at a glance."""
    every: list[Card] = [*FACES, *(card for card in cards if card == JOKER)]
    return Cards([GridCard(picture(c), is_gone=c not in cards) for c in every], _SMALL_CARDS)
