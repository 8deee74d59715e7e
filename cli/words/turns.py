"""Turns, their scores, and the end of the game."""

from collections.abc import Iterable, Sequence

from cli.i18n import N_, _, ngettext
from cli.people.misses import chains_of
from cli.words.cards import card_name
from engine import Doubling, Ending, LineScore, Score, Step, Turn, View
from engine.cards import HAND_SIZE
from engine.duplicate import DuplicateView

_DOUBLINGS = {
    Doubling.CHAIN: N_("a chain"),
    Doubling.FOUR_CARDS: N_("four cards"),
    Doubling.LAST_CARD: N_("the last card"),
}


def points(number: int) -> str:
    return ngettext("{n} point", "{n} points", number).format(n=number)


def cards(number: int) -> str:
    return ngettext("{n} card", "{n} cards", number).format(n=number)


def percent(share: float | None) -> str:
    """Nothing short of the whole is called 100%."""
    return "" if share is None else f"{share if share == 1 else min(share, 0.99):.0%}"


def pile_size(view: View) -> str:
    return _("Pile: {cards}").format(cards=cards(view.pile))


def score_sum(score: Score) -> str:
    """Each line and each doubling: "(1+2+3+4)×2 + (2+3) = 25"."""
    lines = " + ".join(map(_line_sum, score.lines))
    if len(score.lines) == 1 and not (score.doublings or score.lines[0].doubled):
        lines = lines.strip("()")
    if score.doublings:
        lines = f"[{lines}]" if len(score.lines) > 1 else lines
        lines += "".join(
            " " + _("×2 for {why}").format(why=_(_DOUBLINGS[d])) for d in score.doublings
        )
    return f"{lines} = {points(score.points)}"


def chain_name(score: Score) -> str:
    """Empty if there is none."""
    if (count := len(chains_of(score))) > 1:
        return ngettext("{n} chain!", "{n} chains!", count).format(n=count)
    return _("Chain!") if count else ""


def sum_with_chains(score: Score) -> str:
    return f"{chain_name(score)} {score_sum(score)}".lstrip()


def _line_sum(line: LineScore) -> str:
    return f"({'+'.join(map(str, line.numbers))}){'×2' if line.doubled else ''}"


def steps_in_words(steps: Iterable[Step]) -> str:
    return "; ".join(
        _("{card} at {cell}").format(card=card_name(card), cell=cell) for card, cell in steps
    )


def passing(turn: Turn) -> str:
    words = _("passes, trading {cards}") if turn.traded else _("passes")
    return words.format(cards=cards(turn.traded))


def tell_turn(turn: Turn, name: str) -> str:
    parts = []
    if turn.swaps:
        parts.append(_("wins a joker with {steps}").format(steps=steps_in_words(turn.swaps)))
    if turn.laid:
        parts.append(_("lays {steps}").format(steps=steps_in_words(turn.laid)))
    score = f" {score_sum(turn.score)}." if turn.laid else ""
    return f"{name} {', '.join(parts if turn.laid else [*parts, passing(turn)])}.{score}"


def numbered(view: View, number: int) -> str:
    """A turn, from 1. In a duplicate game it goes by its round."""
    return (_("round {n}") if isinstance(view, DuplicateView) else _("turn {n}")).format(n=number)


def tell_scores(view: View, names: Sequence[str]) -> str:
    scores = [str(score) for score in view.scores]
    seats = list(range(view.players))
    if isinstance(view, DuplicateView):
        scores = [", ".join(filter(None, (scores[n], percent(view.share(n))))) for n in seats]
        seats.sort(key=lambda seat: -view.scores[seat])
    totals = ", ".join(f"{names[seat]} ({scores[seat]})" for seat in seats)
    return _("Scores: {totals}.").format(totals=totals)


def tell_ending(view: View) -> str:
    if isinstance(view, DuplicateView):
        if view.ending is Ending.STALLED:
            return _("The game is over: none of the cards that are left fits.")
        return _("The game is over: no card is left.")
    if view.ending is Ending.RESIGNED:
        return _("The game is over: all but one have resigned.")
    if view.ending is Ending.STALLED:
        return _("The game is over: nobody has laid a card for too long.")
    return _("The game is over: the pile is empty, and a player has no cards left.")


def end_warning(view: View) -> str:
    """From the first turn after which its player may never move again.

    Whoever moves last before them can go out if the others have drawn the whole pile.
    """
    if view.is_over:
        return ""
    if isinstance(view, DuplicateView):
        return "" if view.pile else _("The pile is empty: these are the last cards.")
    if view.passes_left < view.players + bool(view.pile):
        passes = ngettext(
            "{n} more pass ends the game.", "{n} more passes end the game.", view.passes_left
        )
        return passes.format(n=view.passes_left)
    if view.pile > HAND_SIZE * (view.players - 1):
        return ""
    if view.is_my_turn:
        return _("This may be your last turn.")
    if view.pile:
        return _("The pile is running out: any turn may be a player's last.")
    return _("The pile is empty: whoever lays their last card ends the game.")


def pass_warning(view: View) -> str:
    return _("This pass will end the game.") if view.passes_left == 1 else ""


def call_to_keyboard(name: str, *, hides: bool = False) -> str:
    """With `hides`, it first scrolls the last player's cards off the screen."""
    return "\n" * 60 * hides + _("{name}, press Enter to see your hand.").format(name=name)
