"""Dialogs that show cards: a joker's face, the cards to trade, the cards not yet seen."""

from collections.abc import Sequence
from functools import partial

from cli.app.popups import Sheet
from cli.app.turn import FaceChoice, Pass
from cli.i18n import _
from cli.screen.dialogs import Dialog
from cli.screen.scene import Scene, Shortcut, card_shortcuts
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import COMPACT, LARGE, draw_card, draw_outline
from cli.words.cards import card_name
from cli.words.text import Text
from engine import JOKER, Face
from engine.cards import FACES

_GRID_WIDTH = 16 * COMPACT.width + 5


def _columns(canvas: Canvas) -> int:
    return 16 if canvas.width >= _GRID_WIDTH else 8


class FaceDialog(Dialog):
    least_text = 1

    def __init__(self, under: Scene, choice: FaceChoice, letters: bool) -> None:
        text = [Text(choice.advice)]
        super().__init__(under, _("The joker stands for"), text, width=_GRID_WIDTH)
        self._choice, self._letters, self._columns = choice, letters, 16
        self._pointed_at = choice.faces[0]
        self.only_while(choice.stands)

    @property
    def _faces(self) -> Sequence[Face]:
        return self._choice.faces

    @property
    def _at(self) -> int:
        return self._faces.index(self._pointed_at) if self._pointed_at in self._faces else 0

    def draw(self, canvas: Canvas) -> None:
        self._columns = _columns(canvas)
        faces, at = self._faces, self._at
        rows = -(-len(faces) // self._columns)
        grid = self.draw_box(canvas, rows + 3).part(0, 1)
        for place, face in enumerate(faces):
            x, y = place % self._columns * COMPACT.width, place // self._columns
            below = next(iter(faces[place + self._columns :]), None)
            draw_card(grid, x, y, face, COMPACT, letters=self._letters, below=below)
            zone = grid.part(x, y, COMPACT.width, 1)
            zone.on_click(partial(self._choose, face), partial(self._point, place))
            if place == at:
                grid.put(x + (not self._letters), y, "[", "cursor")
                grid.put(x + COMPACT.width, y, "]", "cursor")
        grid.put(0, rows + 1, card_name(faces[at]), "title")

    def actions(self) -> Sequence[Shortcut]:
        moves = {"left": -1, "right": 1, "tab": 1, "up": -self._columns, "down": self._columns}
        return [
            *(
                Shortcut((key,), "", partial(self._point, self._at + by))
                for key, by in moves.items()
            ),
            Shortcut(("enter", " "), _("choose"), lambda: self._choose(self._faces[self._at])),
            Shortcut(("escape",), _("back"), self.close),
        ]

    def _point(self, place: int) -> None:
        self._pointed_at = self._faces[max(0, min(place, len(self._faces) - 1))]

    def _choose(self, face: Face) -> None:
        self.close()
        self._choice.choose(face)


class PassDialog(Dialog):
    def __init__(self, under: Scene, passing: Pass, letters: bool) -> None:
        asked = passing.confirmation
        super().__init__(under, asked.heading, asked.text, width=60)
        self._passing, self._letters = passing, letters
        self.only_while(asked.stands)

    def draw(self, canvas: Canvas) -> None:
        pitch = LARGE.width + 4
        row = self.draw_box(canvas, LARGE.height + 1).centred(pitch * len(self._passing.hand), 9)
        for place, card in enumerate(self._passing.hand):
            zone, is_traded = row.part(place * pitch, 0, pitch), place in self._passing.chosen
            if is_traded:
                draw_outline(zone, 2, 0, card, letters=self._letters)
            else:
                draw_card(zone, 2, 0, card, LARGE, letters=self._letters)
            label = _("trade") if is_traded else str(place + 1)
            zone.part(1, LARGE.height).put_centre(0, label, "key")
            zone.on_click(partial(self._passing.toggle, place))

    def actions(self) -> Sequence[Shortcut]:
        passing, asked = self._passing, self._passing.confirmation
        return [
            *card_shortcuts(
                _("choose"), passing.toggle, len(passing.hand), passing.most_traded > 0
            ),
            Shortcut(("enter", "yes"), asked.label, self.closing(asked.confirm)),
            Shortcut(("escape", "no"), _("back"), self.close),
        ]


class UnseenDialog(Dialog):
    least_text = 1

    def __init__(self, under: Scene, sheet: Sheet, letters: bool) -> None:
        super().__init__(under, sheet.heading, sheet.text, width=_GRID_WIDTH)
        self._unseen, self._letters = sheet.cards or (), letters

    def draw(self, canvas: Canvas) -> None:
        columns = _columns(canvas)
        grid = self.draw_box(canvas, len(FACES) // columns + 2).part(0, 1)
        for place, card in enumerate((*FACES, *[JOKER] * self._unseen.count(JOKER))):
            x, y = place % columns * COMPACT.width, place // columns
            if card in self._unseen:
                below = next((f for f in FACES[place + columns :][:1] if f in self._unseen), None)
                draw_card(grid, x, y, card, COMPACT, letters=self._letters, below=below)
            else:
                grid.put(x + 2, y, "·", "dim")
