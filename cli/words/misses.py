"""What a turn missed."""

from cli.i18n import N_, _, ngettext
from cli.people.misses import Miss, MissKind
from cli.words.cards import card_name, card_names

_KINDS = {
    MissKind.CHAIN: N_("an overlooked chain"),
    MissKind.SECOND_LINE: N_("a second line"),
    MissKind.ORDER: N_("the order of the cards"),
    MissKind.JOKER: N_("a joker to win"),
    MissKind.CARD_LEFT: N_("a card left in hand"),
    MissKind.HIGHER_NUMBERS: N_("a line with higher numbers"),
}


def miss_name(kind: MissKind) -> str:
    return _(_KINDS[kind])


def tell_miss(miss: Miss) -> str:
    cards = card_names(step.card.held for step in miss.steps)
    match miss.kind:
        case MissKind.CHAIN if (count := len(miss.lines)) > 1:
            return ngettext("Missed: {n} chain.", "Missed: {n} chains.", count).format(n=count)
        case MissKind.CHAIN:
            return _("Missed: a chain.")
        case MissKind.SECOND_LINE:
            sentence = _("Missed: a second line. The {card} could score a row and a column.")
            return sentence.format(card=card_name(miss.steps[0].card.held))
        case MissKind.ORDER:
            return _("Missed: the order. The same cards score more when laid in another.")
        case MissKind.JOKER:
            return _("Missed: a joker to win, with this card: {cards}.").format(cards=cards)
        case MissKind.CARD_LEFT:
            return _("Missed: a card left in hand. There was room for: {cards}.").format(
                cards=cards
            )
    return _("Missed: a line with higher numbers.")
