"""All that a browser is told. `static/snapshot.d.ts` gives the scripts the same types.

A snapshot is whole, so a browser that has missed any number of them needs only the next.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import msgspec

from iota_net.text import show_joiners


class _Part(msgspec.Struct, rename="camel", omit_defaults=True, frozen=True):
    """What has its default value is not sent."""


class _Block(_Part, tag=str.lower, tag_field="kind", frozen=True):
    """A piece of something to read."""


Emphasis: TypeAlias = Literal["", "primary", "danger", "quiet"]


class Button(_Part, frozen=True):
    id: str
    label: str
    icon: str = ""
    style: Emphasis = ""
    is_disabled: bool = False
    badge: int = 0
    look: str = ""
    """Among choices: a player's colour, such as `player3`, or `key` for the one in force."""
    is_final: bool = False
    """It cannot be undone, so a finger that was meant for something else must not press it."""


class Picture(_Part, frozen=True):
    """Of a card."""

    name: str
    face: str = ""
    """In the notation, such as `Rc1`. A joker has one only if it is declared."""
    is_joker: bool = False


class Paragraph(_Block, frozen=True):
    text: str
    style: str = ""


class GridCard(_Part, frozen=True):
    card: Picture
    id: str = ""
    """Makes it a button."""
    is_chosen: bool | None = None
    is_gone: bool = False


class Cards(_Block, frozen=True):
    cards: Sequence[GridCard]
    columns: int


class ListItem(_Block, frozen=True):
    """A player, a free seat or a turn."""

    name: str
    seat: int | None = None
    initial: str = ""
    note: str = ""
    cards: Sequence[Picture] = ()
    points: str = ""
    is_first: bool = False
    is_free: bool = False
    spoken: str = ""
    """For a screen reader, in place of all that."""


class Crowd(_Block, frozen=True):
    """Too many players for a row each."""

    players: Sequence[ListItem]


class Highlight(_Block, frozen=True):
    """A turn that is shown off."""

    text: str
    cards: Sequence[Picture]


class Chart(_Block, frozen=True):
    label: str
    initials: Sequence[str]
    totals: Sequence[Sequence[int]]


class Code(_Block, frozen=True):
    """A QR code, as rows of 0 and 1 with no quiet zone."""

    label: str
    rows: Sequence[str]


class Buttons(_Block, frozen=True):
    buttons: Sequence[Button]
    is_row: bool = False


class FormRow(_Block, frozen=True):
    button: Button
    value: str
    about: str
    extras: Sequence[Button]


class MonthDay(_Part, frozen=True):
    id: str
    """Empty for a day that has not come."""
    number: int
    mark: str
    label: str


class Month(_Block, frozen=True):
    weekdays: Sequence[str]
    days: Sequence[MonthDay | None]
    """From the first day of its first week."""


class Copyable(_Block, frozen=True):
    text: str
    label: str
    """Of the button that copies it."""
    done: str
    """What that button then says."""


class Column(_Block, frozen=True):
    """On a big screen, it stands beside the next."""

    blocks: "Sequence[Block]"


Block: TypeAlias = (
    Paragraph
    | Cards
    | ListItem
    | Crowd
    | Highlight
    | Chart
    | Code
    | Buttons
    | FormRow
    | Month
    | Copyable
    | Column
)


class Laid(_Part, frozen=True):
    x: int
    y: int
    card: Picture
    label: str
    mark: str = ""
    """`fresh`, `tentative`, or in a review `best`."""
    number: int | None = None
    """In its turn, if the order decides the score."""
    seat: int | None = None
    """Whose a fresh card is."""


Line: TypeAlias = Sequence[tuple[int, int]]


class CardLanding(_Part, frozen=True):
    x: int
    y: int
    lines: Sequence[Line]
    """Those that score as it lands."""
    total: int
    """Of its turn so far."""
    chain: str
    """What to call out, if it completes one."""


class ShownTurn(_Part, frozen=True):
    number: int
    seat: int
    name: str
    landings: Sequence[CardLanding]
    notes: Sequence[str]


class BoardPicture(_Part, frozen=True):
    game: str
    """With another of these, it is another board."""
    turns: int
    """While this stays the same, the board holds still."""
    cards: Sequence[Laid]
    id: str = ""
    """For a tap on a cell with no card held."""
    faults: Sequence[tuple[int, int]] = ()
    spoken_of: Sequence[tuple[int, int]] = ()
    """Cells that a comment names. They are labelled, since the board shows no coordinates."""
    hinted: tuple[int, int] | None = None
    """The same for a hint, whose label stays when a card is picked up."""
    chains: Sequence[Line] = ()
    missed: Sequence[Line] = ()
    latest: Sequence[ShownTurn] = ()
    """Any of these that the browser has not seen is shown card by card."""
    room: Sequence[tuple[int, int]] = ()
    """Cells to keep in sight besides the cards."""


class Fit(_Part, frozen=True):
    x: int
    y: int
    label: str
    kind: Literal["lit", "swap", "unlit"]
    """With no guide, every cell beside a card is offered to a finger or a key, and none is lit."""
    points: str = ""


class Slot(_Part, frozen=True):
    id: str
    """For a tap on a cell with this card held."""
    card: Picture
    fits: Sequence[Fit]
    advice: str
    """To show while it is held."""
    is_nudged: bool = False
    """A hint says to begin with it."""


class HandTray(_Part, frozen=True):
    hand: Sequence[Slot | None]
    remark: Paragraph | None
    sum: str
    advice: Sequence[Paragraph]
    """To show when there is nothing else to say."""


class PlayerRank(_Part, frozen=True):
    """In a duplicate game."""

    place: int
    climb: int
    is_done: bool
    is_away: bool
    spoken: str
    """For a screen reader, in place of the marks."""


class PlayerScore(_Part, frozen=True):
    seat: int
    name: str
    initial: str
    score: int
    note: str
    total: str
    guide: str
    guide_in_words: str
    is_mine: bool
    is_to_move: bool
    rank: "PlayerRank | None" = None


class Field(_Part, frozen=True):
    label: str
    submit: Button
    sent: int
    """How many lines have been accepted. Unless it rises, a line is put back into the field."""


class Panel(_Part, frozen=True):
    """A dialog, or with no heading, a question that leaves the rest of the page in use."""

    heading: str
    blocks: Sequence[Block]
    buttons: Sequence[Button] = ()
    field: Field | None = None
    fault: str = ""
    is_read_from_end: bool = False


class Screen(_Part, frozen=True, kw_only=True):
    id: str = ""
    """With another of these it is another screen, which is read from the top."""
    depth: int = 0
    """How many screens lie under it, for the browser's Back to return to."""
    banner: Paragraph
    call: str = ""
    """Empty unless the table waits for this player, and different each time that it does."""
    seconds: float | None = None
    """Left on the turn clock. A deadline would need the two computers' clocks to agree."""
    tools: Sequence[Button] = ()
    players: Sequence[PlayerScore] = ()
    colours: Sequence[int] = ()
    """For each seat."""
    question: Panel | None = None
    blocks: Sequence[Block] = ()
    board: BoardPicture | None = None
    pile: str = ""
    end_warning: str = ""
    """A few words, which stay beside the pile."""
    reactions: Sequence[Button] = ()
    turn: HandTray | None = None
    caption: Sequence[Block] = ()
    """Under the board, in place of a hand."""
    history: Sequence[Block] = ()
    """Shown only where there is room to spare."""
    buttons: Sequence[Button] = ()
    is_for_reading: bool = False
    """The `caption` has the room that a hand would have had."""
    is_over: bool = False
    celebrates: bool = False


class Toast(_Part, frozen=True):
    number: int
    text: str
    style: str


class Snapshot(_Part, frozen=True, kw_only=True):
    number: int
    name: str
    """The guest's, which the browser keeps beside their token."""
    language: str
    labels: dict[str, str]
    screen: Screen
    is_busy: bool
    """The screen will give way to another without any tap."""
    has_sound: bool
    dialog: Panel | None
    news: Sequence[Toast]


def to_json(value: object) -> bytes:
    """Inside the program, text holds stand-ins for the joiners of emoji. A browser needs those."""
    return show_joiners(msgspec.json.encode(value).decode()).encode()
