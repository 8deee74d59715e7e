"""What happens at a table, in sentences."""

from collections.abc import Sequence
from functools import partial

from cli.i18n import N_, _
from cli.words.amendments import NO_ROOM_FOR_A_SEAT, OUTCOMES, OWN_QUESTION_LAPSED
from cli.words.guides import played_with, tell_most_allowed
from cli.words.invocation import program
from cli.words.matches import tell_next_game
from cli.words.players import bot_name, level_name, player_names
from cli.words.problems import system_reason, tell_problem
from cli.words.reactions import REACTIONS
from engine import MIN_PLAYERS
from iota_net.errors import Problem, TableError
from iota_net.protocol.guides import Guide
from iota_net.protocol.log import Handover, Log, PastAmendment
from iota_net.protocol.messages import Outcome, Refusal
from iota_net.status import Event, Notice, Seat, Status
from iota_net.table.news import notice_of

_EVENTS = {
    Event.CHAT: "{who}: {text}",
    Event.EARLIER_CHAT: "{who}: {text}",
    Event.JOINED: N_("{who} joins the table."),
    Event.WATCHING: N_("{who} is watching."),
    Event.LEFT: N_("{who} leaves the table."),
    Event.AWAY: N_("{who} is away. The seat waits."),
    Event.RETURNED: N_("{who} is here."),
    Event.COVERED: N_("A bot plays for {who} until they return."),
    Event.HINTED: N_("{who} takes a hint."),
    Event.WANTS_REMATCH: N_("{who} wants a rematch."),
    Event.WANTS_NEXT: N_("{who} waits for a seat in the next game."),
    Event.OFFERS_SEAT: N_("{who} offers their seat to someone who waits."),
    Event.GAVE_WAY: N_(
        "There are too few seats, so you have given way. You watch, and wait in turn."
    ),
    Event.RENAMED: N_("{who} is now called {text}."),
    Event.TOOK_BACK: N_("{who} takes back a turn."),
    Event.TOOK_SEAT: N_("{who} takes the seat of {text}."),
    Event.TOOK_BOTS_SEAT: N_("{who} takes the seat of a bot ({text})."),
    Event.LOST_SEAT: N_("{who} has taken your seat, so you are watching. You can ask for it back."),
    Event.CAME_LATE: N_("{who} joins the game."),
    Event.RECOVERED: N_("The answer of {who} in round {text} has reached the table, and counts."),
    Event.TOO_LATE: N_("The round had closed before your answer reached the host."),
    Event.RESIGNED: N_("{who} resigns. A bot plays the seat out, and it cannot win."),
    Event.HEAD_START: N_("Head start for {who}: {text}."),
    Event.GUIDE_CHOSEN: N_("{who} now plays {text}."),
    Event.LIMIT_LIFTED: N_("{who} may use any guide."),
    Event.LIMIT_RESTORED: N_("The limit on the guide applies to {who} again."),
    Event.HEAD_START_WAITS: N_("A head start waits for whoever joins under the name {who}."),
    Event.HEAD_START_UNUSED: N_("Nobody here is called {who}, so that head start was not given."),
    Event.CHANGED: N_("The game has been changed."),
    Event.HOST_LOST: N_("The host is not answering. Looking for the table..."),
    Event.BAD_HOST: N_("The host sent something that breaks the rules, so we have left it."),
    Event.NEW_HOST: N_("{who} is now the host."),
    Event.IN_CHARGE: N_("{who} can now run the table."),
    Event.OUT_OF_CHARGE: N_("{who} no longer runs the table."),
    Event.SENT_AWAY: N_("{who} has been removed from the table."),
    Event.READMITTED: N_("{who} may come back to the table."),
    Event.OLDER_PROGRAM: N_("Someone cannot sit here: their Iota is older, and they must upgrade."),
    Event.NEWER_PROGRAM: N_("Someone cannot sit here: their Iota is newer, and you must upgrade."),
    Event.TIME_UP: N_("Your time ran out, so you passed."),
    Event.TIME_UP_WITH_CARDS: N_("Your time ran out, so the cards that you had laid were played."),
    Event.OVERTAKEN: N_("A bot had already played that turn for you, so your move was not used."),
    Event.FORKED: N_(
        "The game went on differently while you were apart, and the others' version stands. "
        "Yours is kept: {iota} replay {text}"
    ),
    Event.SAVE_FAILED: N_(
        "The game cannot be saved here ({text}). It goes on, and is saved once it can be."
    ),
    Event.NEW_KEY: N_("Your key was damaged, so a new one was made. The old one is kept as {text}"),
    Event.REMOVED: N_("You have been removed from the table."),
    Event.REPLACED: N_("Another program with your key has taken your seat."),
    Event.LEFT_OUT: N_(
        "The table has gone on without you. "
        "Join it as you did before, to watch or to wait for a seat."
    ),
    Event.TABLE_CLOSED: N_("The host has closed the table."),
}
_REFUSALS: dict[str, str] = {
    Refusal.TOO_FAST: N_("That was too fast, so it was not sent. Wait a moment."),
    Refusal.NOT_AWAY: N_("That player is here, so no bot is needed."),
    Refusal.NOT_IN_CHARGE: N_("You no longer run the table, so that was not done."),
    Refusal.NO_HINTS: N_("Hints are off at this table."),
}


def tell_notice_at(table: Status, notice: Notice, *, is_remote: bool) -> str:
    """Some notices mean something else in a match or a duplicate game, or to a guest."""
    told = partial(tell_notice, seats=table.seats)
    match notice.event:
        case Event.FORKED if is_remote:
            sentence = _(
                "The game went on differently while you were apart, and the others' version stands."
            )
        case Event.NEW_KEY if is_remote:
            return told(Notice(Event.NEW_KEY, text="…"))
        case Event.CHANGED:
            return f"{told(notice)} {tell_next_game(table)}"
        case Event.WANTS_REMATCH if table.match_goes_on:
            sentence = _("{who} is ready for the next game.")
        case Event.WANTS_NEXT if table.match_goes_on:
            sentence = _("{who} waits for a seat after this match.")
        case Event.WANTS_NEXT if table.round and not table.is_full:
            sentence = _("{who} waits for the next round.")
        case Event.AWAY if table.terms.duplicate:
            sentence = _("{who} is away. Nobody waits.")
        case _:
            return told(notice)
    return sentence.format(who=notice.who)


def tell_notice(notice: Notice, seats: Sequence[Seat] = ()) -> str:
    event, who, text = notice.event, notice.who, notice.text
    match event:
        case Event.CHAT | Event.EARLIER_CHAT if text in REACTIONS:
            text = _(REACTIONS[text].label)
        case Event.GUIDE_CHOSEN:
            text = played_with(Guide(text))
        case Event.GUIDE_LIMITED:
            return tell_most_allowed(Guide(text))
        case Event.NOT_GRANTED if text == Outcome.WITHDRAWN:
            return _("You have withdrawn your question.")
        case Event.REFUSED:
            return _(_REFUSALS.get(text, N_("The host did not accept that move.")))
        case Event.NO_PERMISSION:
            return tell_problem(TableError(Problem.NO_PERMISSION))
        case Event.NOT_GRANTED if text == Outcome.LAPSED:
            return _(OWN_QUESTION_LAPSED)
        case Event.NOT_GRANTED if text == Outcome.TOO_MANY and not any(s.mine for s in seats):
            return _(NO_ROOM_FOR_A_SEAT)
        case Event.NOT_GRANTED | Event.TABLE_SAID:
            return _(OUTCOMES[text]).format(who=who)
        case Event.JOINED | Event.LEFT if text and all(seat.name != who for seat in seats):
            who = bot_name(who, text)
        case Event.TOOK_BOTS_SEAT:
            text = level_name(text)
        case Event.TOOK_SEAT if who == text:
            return _("{who} now plays from another computer.").format(who=who)
        case Event.SAVE_FAILED:
            text = system_reason(text)
    sentence = _EVENTS[event]
    if event is Event.RESIGNED and _still_playing(seats) < MIN_PLAYERS:
        sentence = N_("{who} resigns.")  # and that is the end
    shown = dict(zip((seat.name for seat in seats), player_names(seats), strict=True))
    return _(sentence).format(who=shown.get(who, who), text=text, iota=program())


def tell_amendment(amendment: PastAmendment) -> str:
    player = amendment.player
    return tell_notice(notice_of(amendment), [Seat(player.name, player.exact_level)])


def tell_handover(handover: Handover) -> str:
    old, new = handover.old, handover.new
    event = Event.TOOK_BOTS_SEAT if old.bot else Event.TOOK_SEAT
    return tell_notice(Notice(event, new.name, old.exact_level or old.name))


def tell_outcome(log: Log | None) -> list[str]:
    """What the final scores do not say by themselves."""
    amendments = log.amendments if log else ()
    return [tell_amendment(each) for each in amendments if not each.taken_back]


def _still_playing(seats: Sequence[Seat]) -> int:
    return sum(not seat.resigned for seat in seats)
