"""Choosing what a joker stands for: among a few cards, or else one property at a time."""

from functools import partial

from msgspec.structs import replace

from cli.app.turn import FaceChoice
from cli.i18n import _
from cli.page.blocks import picture
from cli.page.snapshot import Block, Cards, GridCard, Panel, Paragraph
from cli.page.stage import Stage
from cli.words.cards import card_name, trait_name
from engine import Face, Property

_ROW = 4
_FEW = 2 * _ROW


class FacePicker:
    def __init__(self, stage: Stage, choice: FaceChoice) -> None:
        self._stage, self._choice, self._face = stage, choice, choice.faces[0]

    def draw(self) -> Panel:
        stage, choice, heading = self._stage, self._choice, _("The joker stands for")
        if len(faces := choice.faces) <= _FEW:
            ids = (stage.answer(str(face), "", partial(choice.choose, face)).id for face in faces)
            cards = [GridCard(picture(face), id) for face, id in zip(faces, ids, strict=True)]
            return Panel(heading, [Paragraph(choice.advice), Cards(cards, _ROW)])
        face = self._face = self._face if self._face in faces else faces[0]
        rows: list[Block] = [
            Cards([self._option(varied, each) for each in alike], _ROW)
            for varied, alike in choice.variations(face).items()
        ]
        lay = stage.answer("yes", card_name(face), partial(choice.choose, face), style="primary")
        return Panel(heading, rows, [lay])

    def _option(self, varied: Property, face: Face) -> GridCard:
        def point(_tap: object) -> None:
            self._face = face

        id = self._stage.controls.offer(f"{varied.name} {face}", point, self)
        card = replace(picture(face), name=trait_name(face, varied))
        return GridCard(card, id, is_chosen=face == self._face)
