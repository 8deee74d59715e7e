"""Who waits for a seat, who gives way to them, and how long that will take."""

from cli.i18n import _, ngettext
from cli.words.players import player_names
from cli.words.rounds import some_names
from engine.length import turns_each
from iota_net.status import Status


def tell_queue(status: Status) -> list[str]:
    """Nothing while there are seats for all."""
    named = zip(player_names(status.seats), status.seats, strict=True)
    going = [name for name, seat in named if seat.gives_way]
    if not status.waiting:
        sentence = _("Only four can take turns, so these will give way: {names}.")
        return [sentence.format(names=some_names(going))] if going else []
    told = [_("Waiting for a seat: {names}.").format(names=", ".join(status.waiting))]
    if going:
        told.append(_("Giving way to them: {names}.").format(names=", ".join(going)))
    if len(status.waiting) > status.next_terms.sizes[-1] and not status.next_terms.duplicate:
        told.append(_("The first four get seats."))
    return told


def tell_wait_for_a_seat(status: Status) -> str:
    """Nothing unless a game or a match has to be played out first."""
    if status.seats_can_change:
        return ""
    assert status.view is not None, "the seats of a lobby can change"
    terms, players = status.terms, len(status.seats)
    if terms.duplicate:
        return _("That table is full.") if status.is_full else _("You join at the next round.")
    per_game = players * turns_each(terms.rules, players, short=terms.short)
    left = 0 if status.is_over else max(players, per_game - len(status.view.turns))
    if status.match and status.match_goes_on:
        left += per_game * (status.match.games - status.match.game)
        sentence = _("Seats change after this match, in about {turns}.")
    else:
        sentence = _("Seats change after this game, in about {turns}.")
    return sentence.format(turns=ngettext("{n} turn", "{n} turns", left).format(n=left))


def tell_crowd() -> str:
    return _("More than four have come. Up to 16 can play if everyone plays at once.")
