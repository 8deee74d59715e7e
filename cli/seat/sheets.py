"""What a player can look up at a table."""

from cli.i18n import _
from cli.seat import invitation
from cli.seat.state import SeatState
from cli.seat.view import Sheet
from cli.words import table, turns
from cli.words.rules import rules_text
from cli.words.standings import standings_at
from cli.words.text import Text
from iota_net.background import in_background


def moves(seat: SeatState) -> Sheet:
    played = enumerate(zip(seat.game.turns, seat.played_by, strict=True), 1)
    told = [Text(f"{n}. {turns.tell_turn(turn, name)}") for n, (turn, name) in played]
    for each in reversed(seat.status.handovers):
        told.insert(each.turns, Text(table.tell_handover(each), "tip"))
    return Sheet(_("Moves"), tuple(told or [Text(_("No moves yet."))]), is_read_from_end=True)


def unseen(seat: SeatState) -> Sheet:
    cards, sentence = seat.game.unseen, _("Neither on the table nor in your hand: {cards}.")
    text = [Text(sentence.format(cards=turns.cards(len(cards))))]
    if seat.game.short:
        text.append(Text(_("In a short game, 32 of these are out of play.")))
    return Sheet(_("Unseen cards"), tuple(text), cards)


def rules(seat: SeatState) -> Sheet:
    name = seat.status.terms.rules
    return Sheet(_(table.RULES_NAMES[name]), tuple(map(Text, rules_text(name))))


def the_table(seat: SeatState) -> Sheet:
    facts = table.tell_terms(seat.status.terms) + table.tell_spectators(seat.status.spectators)
    facts += table.tell_in_charge(seat.status.rights.in_charge)
    text = [*seat.talk, Text(""), *map(Text, facts)]
    for way in invitation.ways(seat):
        text += [Text(way.how), Text(way.line, "key"), *map(Text, way.notes)]
    text += [Text(each, "fault") for each in invitation.warnings(seat)]
    if not seat.profile.is_remote:
        text.append(Text(table.firewall_note(), "dim"))
    return Sheet(_("The table"), tuple(text), is_read_from_end=True)


def look_up_standings(seat: SeatState) -> None:
    """They come as news, since the saved games may have to be searched first."""
    names = [each.name for each in seat.status.seats if not each.bot]
    names += seat.status.waiting

    async def look_up() -> Sheet:
        found = await in_background(lambda: standings_at(seat.profile.served_from, names))
        return Sheet(
            _("Standings"), (Text(found.note, "dim"),), table=(found.headings, *found.rows)
        )

    seat.start("standings", look_up)
