"""Every turn of a game, with a bar for the points that it made and those that it missed."""

from cli.app.review.view import TurnChoice
from cli.i18n import _
from cli.screen.dialogs import ListDialog
from cli.screen.scene import Scene
from cli.screen.widgets.canvas import Canvas, width_of

_LEAST_BAR = 8


class TurnList(ListDialog):
    def __init__(self, under: Scene, choice: TurnChoice) -> None:
        items, turns = {str(n): go for n, go in enumerate(choice.options.values())}, choice.turns
        super().__init__(under, choice.heading, items, at=choice.at, width=78)
        self._turns, self._most = turns, max(1, *(turn.points + turn.missed for turn in turns))
        self._names = max(width_of(turn.name) for turn in turns)

    def draw_item(self, line: Canvas, place: int, style: str) -> None:
        turn, missed = self._turns[place], _("missed {n}")
        figures = 6 + width_of(missed.format(n=self._most))
        names = min(self._names, line.width - 4 - figures)
        line.put(0, 0, f"{turn.number:>2}.", style or "dim")
        line.part(4, 0, names).put_name(0, 0, turn.name, style or turn.style)
        x = line.put(4 + names, 0, f"{turn.points:>4}", style or "title")
        line.put(x + 2, 0, missed.format(n=turn.missed) if turn.missed else "", style or "tip")
        bar = line.part(4 + names + figures + 1, 0)
        if bar.width >= _LEAST_BAR:
            made, most = (
                n * bar.width // self._most for n in (turn.points, turn.points + turn.missed)
            )
            x = bar.put(0, 0, "■" * made, style or turn.style)
            bar.put(x, 0, "·" * (most - made), style or "dim")
