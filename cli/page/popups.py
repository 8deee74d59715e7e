"""The panel for each kind of popup, with pictures where a terminal has to use words."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from cli.app.popups import Choice, Confirmation, Prompt, Sheet
from cli.i18n import _
from cli.page.blocks import paragraphs, picture, turn_rows
from cli.page.snapshot import Block, Buttons, Cards, Copyable, Emphasis, GridCard, Panel, Paragraph
from cli.page.stage import Stage
from engine import JOKER, Card
from engine.cards import FACES

_SMALL_CARDS = 8
"""In a row."""


def choice_panel(stage: Stage, choice: Choice) -> Panel:
    buttons = [
        replace(
            stage.answer(label, label, run, is_final=True, may_be_a_name=True),
            look=choice.styles.get(label, ""),
        )
        for label, run in choice.options.items()
    ]
    return Panel(choice.heading, [*paragraphs(choice.text), Buttons(buttons)])


def prompt_panel(stage: Stage, prompt: Prompt) -> Panel:
    def accept(typed: str) -> None:
        opened = stage.dialog
        prompt.accept(typed)
        if stage.dialog is opened:
            stage.close()

    field = stage.field(prompt.label.rstrip(":"), _("OK"), accept)
    return Panel(prompt.heading or prompt.label, paragraphs([prompt.advice]), field=field)


def confirmation_panel(stage: Stage, asked: Confirmation, more: Sequence[Block] = ()) -> Panel:
    style: Emphasis = "danger" if asked.is_final else "primary"
    others = [asked.instead] if asked.instead else []
    buttons = [
        stage.answer("back", _("back"), lambda: None),
        *(stage.answer(each.id, each.label, partial(each.take, "")) for each in others),
        stage.answer("yes", asked.label, asked.confirm, style=style, is_final=True),
    ]
    return Panel(asked.heading, [*paragraphs(asked.text), *more], buttons)


def sheet_panel(sheet: Sheet) -> Panel:
    blocks: list[Block] = [*turn_rows(sheet.turns)]
    for section in sheet.sections:
        blocks += Paragraph(section.heading, "title"), Paragraph(section.text)
        for cards in section.examples:
            blocks.append(Cards([GridCard(picture(card)) for card in cards], _SMALL_CARDS))
    if sheet.is_to_copy:
        blocks.append(Copyable("\n".join(e.text for e in sheet.text), _("Copy"), _("Copied")))
    blocks = blocks or [*paragraphs(sheet.text)]
    if sheet.cards is not None:
        blocks.append(_among_all(sheet.cards))
    return Panel(sheet.heading, blocks, is_read_from_end=sheet.is_read_from_end)


def _among_all(cards: Sequence[Card]) -> Cards:
    """Each card has its own place, so that one is found at a glance."""
    every: list[Card] = [*FACES, *(card for card in cards if card == JOKER)]
    return Cards([GridCard(picture(c), is_gone=c not in cards) for c in every], _SMALL_CARDS)
