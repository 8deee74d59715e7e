"""What a player can look up at a table."""

from cli.app.popups import Sheet
from cli.app.rules import rules_sheet
from cli.app.table import invitation
from cli.app.table.state import SeatState
from cli.i18n import _
from cli.words import turns
from cli.words.guides import tell_guides, tell_limit
from cli.words.notices import tell_handover
from cli.words.players import tell_in_charge, tell_spectators
from cli.words.queue import tell_queue
from cli.words.terms import tell_terms
from cli.words.text import Text


def moves(seat: SeatState) -> Sheet:
    played = enumerate(zip(seat.game.turns, seat.played_by, strict=True), 1)
    told = [Text(f"{n}. {turns.tell_turn(turn, name)}") for n, (turn, name) in played]
    for each in reversed(seat.status.handovers):
        told.insert(each.turns, Text(tell_handover(each), "tip"))
    return Sheet(
        _("Moves"),
        tuple(told or [Text(_("No moves yet."))]),
        turns=tuple(zip(seat.game.turns, seat.played_by, strict=True)),
        is_read_from_end=True,
    )


def unseen(seat: SeatState) -> Sheet:
    cards, sentence = seat.game.unseen, _("Neither on the table nor in your hand: {cards}.")
    text = [Text(sentence.format(cards=turns.cards(len(cards))))]
    if seat.game.short:
        text.append(Text(_("In a short game, 32 of these are out of play.")))
    return Sheet(_("Unseen cards"), tuple(text), cards)


def rules(seat: SeatState) -> Sheet:
    return rules_sheet(seat.status.terms.rules, duplicate=seat.status.terms.duplicate)


def the_table(seat: SeatState) -> Sheet:
    facts = tell_terms(seat.status.terms) + tell_limit(seat.status.guide_limit)
    facts += tell_guides(seat.status.seats) + tell_spectators(seat.status.spectators)
    facts += tell_queue(seat.status) + tell_in_charge(seat.status.rights.in_charge)
    text = [*(each.line for each in seat.talk), Text(""), *map(Text, facts)]
    for way in invitation.ways(seat):
        text += [Text(way.how), Text(way.line, "key"), *map(Text, way.notes)]
    text += [Text(each, "fault") for each in invitation.warnings(seat)]
    if not seat.profile.is_remote:
        text.append(Text(invitation.firewall_note(), "dim"))
    return Sheet(_("The table"), tuple(text), is_read_from_end=True)
