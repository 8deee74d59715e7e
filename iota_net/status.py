"""What a table shows to the program that sits at it: a snapshot, and notices of what happened.

Nothing here holds the seed or another player's cards, and every name and chat line is already
plain text of limited length.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from engine import View
from engine.duplicate import TABLE
from iota_net.protocol.charter import Player, Terms
from iota_net.protocol.guides import Guide, GuideLimit
from iota_net.protocol.log import Author, Handover
from iota_net.protocol.messages import Whereabouts
from iota_net.protocol.result import Match, Result


class Link(Enum):
    """How this program is tied to the table."""

    LOCAL = auto()
    HOSTING = auto()
    CONNECTED = auto()
    SEARCHING = auto()
    CLOSED = auto()
    """For good. A notice says why."""


class Resigning(Enum):
    """How far our resignation has got. The program stays at the table until it is closed."""

    NO = auto()
    UNHEARD = auto()
    """It is saved, but the others may not know."""
    PLAYING_OUT = auto()
    """Only bots are left, and this program plays them."""
    HEARD = auto()
    """Nothing more will come of our staying."""


@dataclass(frozen=True)
class Seat:
    name: str
    bot: str = ""
    """The level, when the seat is a bot's. Its name is then the level, numbered if repeated."""
    colour: int = 0
    mine: bool = False
    hosting: bool = False
    in_charge: bool = False
    present: bool = True
    covered: bool = False
    wants_rematch: bool = False
    left: bool = False
    resigned: bool = False
    head_start: int = 0
    auto: bool = False
    is_free: bool = False
    """A spectator here could ask for it."""
    whereabouts: Whereabouts = Whereabouts.TABLE
    is_overdue: bool = False
    """Its player seems to be here, but has kept the others waiting for a long time."""
    offers_seat: bool = False
    gives_way: bool = False
    """As things stand, the seat goes to someone who waits, once this game or match is over."""
    guide: Guide | None = None
    """The one in force. None for a bot, and for someone who is away."""
    is_done: bool = False
    """In a duplicate game: has answered, or in the pause, is ready for the next round."""

    @property
    def is_awake(self) -> bool:
        """A duplicate game waits for nobody else."""
        return self.present and self.whereabouts is not Whereabouts.ASLEEP


@dataclass(frozen=True)
class RoundStatus:
    """Of the round that a duplicate game has got to."""

    id: str
    is_open: bool
    """False in the pause before it, when the view has no hand."""
    is_held_up: bool
    """The host is waiting for players whom it has lost, or has yet to meet."""
    seat: int | None = None
    """The one that we answer for."""
    answer: str = ""
    """Ours, in the notation."""
    is_sending: bool = False
    """No host has acknowledged it yet."""
    is_ready: bool = False


@dataclass(frozen=True)
class OpenQuestion:
    number: int
    seat: int
    newcomer: str
    """Who asks for the seat. Empty for any other question."""
    saw_cards: bool
    is_for_me: bool
    is_agreed: bool
    waiting_for: tuple[str, ...] = ()
    """The names of those who have yet to answer."""
    is_from_my_guest: bool = False
    """Someone who plays through this computer asks for the seat of a person."""
    is_about_cover: bool = False
    """Whether a bot shall play the seat. With no `newcomer` either, it is about a take-back."""


@dataclass(frozen=True)
class Rights:
    """Who runs the table, and what we may do to whom. People are given by name."""

    in_charge: tuple[str, ...] = ()
    is_mine: bool = False
    is_opener: bool = False
    may_cover: bool = False
    deputies: tuple[str, ...] = ()
    could_be_deputies: tuple[str, ...] = ()
    removable: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Status:
    link: Link
    terms: Terms
    seats: tuple[Seat, ...]
    spectators: tuple[str, ...] = ()
    host: str = ""
    """The name of whoever hosts, who may be a spectator."""
    rights: Rights = Rights()
    guide_limit: GuideLimit = field(default_factory=GuideLimit)
    view: View | None = None
    """None in the lobby. At a shared keyboard, the view of the person who moves next."""
    round: RoundStatus | None = None
    """While a duplicate game is under way."""
    is_crowded: bool = False
    """In the lobby: more people have come than an ordinary game can seat."""
    game_id: str = ""
    """Names the saved game, and changes with a rematch. Empty in the lobby."""
    digest: str = ""
    """Changes whenever the game does, and never comes back."""
    seated: bool = True
    """False while a resumed game may still turn out to have moved on, and once it is closed."""
    sending: bool = False
    """Our move is on its way, and neither logged nor refused yet."""
    deadline: float | None = None
    """When the turn clock or the pause after a round runs out, on `time.monotonic()`."""
    question: OpenQuestion | None = None
    asking: bool = False
    """A request of ours has had no outcome yet."""
    can_take_back: bool = False
    waiting: tuple[str, ...] = ()
    """The spectators who want a seat in the next game, the longest waiting first."""
    wants_next: bool = False
    next_bots: tuple[Player, ...] | None = None
    """Between games, unless a match keeps them as they are."""
    next_terms: Terms = field(default_factory=Terms)
    """`terms`, but for what has been changed since the end of the game."""
    next_head_starts: Mapping[str, int] = field(default_factory=dict)
    """By name. In the lobby, also of those who have yet to sit down."""
    has_changes: bool = False
    """The next game's terms or head starts are not this one's."""
    result: Result | None = None
    """Once the game is over."""
    games_won: tuple[Player, ...] = ()
    """Then too. See `Log.games_won`."""
    match: Match | None = None
    authors: tuple[Author, ...] = ()
    """One for each of the view's turns."""
    handovers: tuple[Handover, ...] = ()
    resigning: Resigning = Resigning.NO
    is_saved: bool = True
    lacking_end: tuple[str, ...] = ()
    """The names of the players who may not know yet that the game is over."""
    lacks_earlier_game: bool = False
    """We are asking the others for one that our own saves lack, or have another version of."""

    def as_spectator(self) -> "Status":
        """With no seat, no rights, and no hand or answer that is not everyone's."""
        view, now = self.view, self.round
        if view and self.terms.duplicate:
            view = replace(view, seat=None, to_move=TABLE)
        elif view:
            turns = tuple(turn.seen_by(None) for turn in view.turns)
            view = replace(view, seat=None, hand=(), turns=turns)
        return replace(
            self,
            seats=tuple(replace(each, mine=False, is_free=False) for each in self.seats),
            rights=Rights(self.rights.in_charge),
            view=view,
            round=now and RoundStatus(now.id, now.is_open, now.is_held_up),
            sending=False,
            question=self.question and replace(self.question, is_for_me=False),
            asking=False,
            wants_next=False,
            resigning=Resigning.NO,
        )

    @property
    def can_move(self) -> bool:
        is_free = self.seated and not (self.sending or self.has_resigned)
        return is_free and self.view is not None and self.view.is_my_turn and not self.is_in_pause

    @property
    def is_in_pause(self) -> bool:
        """Between two rounds of a duplicate game."""
        return self.round is not None and not self.round.is_open

    @property
    def owes_move(self) -> bool:
        """An answer that has been given may still be changed, but nobody waits for that."""
        return self.can_move and not (self.round and self.round.answer)

    @property
    def turn_id(self) -> str:
        """Different for each turn that is to be played, and for each person's answer."""
        return f"{self.round.id} {self.round.seat}" if self.round else self.digest

    @property
    def has_resigned(self) -> bool:
        return self.resigning is not Resigning.NO

    @property
    def is_watching(self) -> bool:
        return not any(seat.mine for seat in self.seats)

    @property
    def own_seat(self) -> Seat | None:
        """At a shared keyboard, that of the person who moves next."""
        if self.view and self.view.seat is not None:
            return self.seats[self.view.seat]
        return next((seat for seat in self.seats if seat.mine), None)

    @property
    def most_guide(self) -> Guide:
        """That the table allows in our `own_seat`."""
        own = self.own_seat
        return self.guide_limit.most_for(own.name) if own else self.guide_limit.most

    @property
    def is_alone(self) -> bool:
        """Other people are in the game, and none of them is here."""
        others = [seat for seat in self.seats if not (seat.mine or seat.bot or seat.resigned)]
        return bool(others) and not any(seat.present for seat in others)

    @property
    def shares_keyboard(self) -> bool:
        return sum(seat.mine for seat in self.seats) > 1

    @property
    def asked_for_rematch(self) -> bool:
        return any(seat.mine and seat.wants_rematch for seat in self.seats)

    @property
    def is_over(self) -> bool:
        return self.view is not None and self.view.is_over

    @property
    def match_goes_on(self) -> bool:
        """It has been neither finished nor given up."""
        return self.match is not None and not self.match.is_over and self.next_terms.match

    @property
    def seats_can_change(self) -> bool:
        """No game or match has to be played out first."""
        return self.view is None or (self.is_over and not self.match_goes_on)

    @property
    def is_full(self) -> bool:
        """It has all the players that its kind of game allows, however many seats were chosen."""
        return len(self.seats) >= self.terms.sizes[-1]

    @property
    def waits_for_no_sleeper(self) -> bool:
        """This game is a duplicate one and so is the next, which they can join when they wake."""
        return self.terms.duplicate and self.next_terms.duplicate

    @property
    def in_charge(self) -> bool:
        """We may run the table: start a game, add bots, and so on."""
        return self.rights.is_mine


class Event(Enum):
    """The kinds of notice. The comments say what `who` and `text` hold."""

    CHAT = auto()  # who, text
    EARLIER_CHAT = auto()  # the same, for a line that this player has had before
    JOINED = auto()  # who, text: a bot's level
    WATCHING = auto()  # who
    LEFT = auto()  # the same: gone from the lobby, or after the end, or a spectator
    AWAY = auto()  # who
    RETURNED = auto()  # who
    COVERED = auto()  # who
    HINTED = auto()  # who
    WANTS_REMATCH = auto()  # who
    WANTS_NEXT = auto()  # who
    OFFERS_SEAT = auto()  # who
    GAVE_WAY = auto()  # our seat has gone, since there are too few
    RENAMED = auto()  # who, text: the new name
    TOOK_BACK = auto()  # who
    TOOK_SEAT = auto()  # who, text: whose it was
    TOOK_BOTS_SEAT = auto()  # who, text: its level
    LOST_SEAT = auto()  # who: has ours now
    CAME_LATE = auto()  # who: has a seat in a duplicate game
    RECOVERED = auto()  # who, text: the round that their answer has been put into
    TOO_LATE = auto()  # the round had closed before our answer arrived
    RESIGNED = auto()  # who
    HEAD_START = auto()  # who, text: the points
    GUIDE_CHOSEN = auto()  # who, text: the guide that is now in force for them
    GUIDE_LIMITED = auto()  # text: the most that is allowed
    LIMIT_LIFTED = auto()  # who
    LIMIT_RESTORED = auto()  # who
    HEAD_START_WAITS = auto()  # who: has yet to sit down
    HEAD_START_UNUSED = auto()  # who: never sat down
    CHANGED = auto()  # the terms, or the next game's head starts. Everyone must agree anew
    TABLE_SAID = auto()  # who, text: an `Outcome`
    NOT_GRANTED = auto()  # the same, for a request of ours
    HOST_LOST = auto()
    BAD_HOST = auto()
    NEW_HOST = auto()  # who
    IN_CHARGE = auto()  # who
    OUT_OF_CHARGE = auto()  # who
    SENT_AWAY = auto()  # who: has been removed
    READMITTED = auto()  # who
    OLDER_PROGRAM = auto()  # we have met one with an earlier protocol, and cannot play with it
    NEWER_PROGRAM = auto()
    TIME_UP = auto()  # our own clock ran out, and we passed
    TIME_UP_WITH_CARDS = auto()  # or played the cards that were laid out
    REFUSED = auto()  # text: a `Refusal`
    OVERTAKEN = auto()  # a bot had played our turn before our move arrived
    FORKED = auto()  # text: the id under which our version was kept
    SAVE_FAILED = auto()  # text: the system's reason
    NEW_KEY = auto()  # text: where the damaged one was put
    NO_PERMISSION = auto()
    REMOVED = auto()
    REPLACED = auto()  # another program with our key took our seat
    LEFT_OUT = auto()  # the table went on to a game without us
    TABLE_CLOSED = auto()


@dataclass(frozen=True)
class Notice:
    event: Event
    who: str = ""
    text: str = ""
