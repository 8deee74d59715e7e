"""What the forms for a new game remember."""

from typing import Annotated

from msgspec import Meta, Struct, field

from engine import MAX_PLAYERS, MIN_PLAYERS
from iota_net.limits import MAX_HEAD_START, ROUND_TIME
from iota_net.protocol.charter import MAX_SEATS, MIN_SEATS, Seconds, Terms
from iota_net.protocol.guides import Guide
from iota_net.storage.home import Home
from iota_net.storage.small_files import SmallFile


class Choices(Struct, kw_only=True):
    """Of one form, which uses those that it has rows for."""

    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = MIN_PLAYERS
    match_of_two: bool = False
    match_of_more: bool = True
    """Among three or four, the seat decides a single game more than skill does."""
    duplicate: bool = False
    players_at_once: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)] = MAX_PLAYERS
    round_time: Seconds | None = ROUND_TIME
    """These two stand for `players` and `turn_time` in a duplicate game."""
    short: bool = False
    take_backs: bool = True
    head_start: Annotated[int, Meta(ge=0, le=MAX_HEAD_START)] = 0
    head_start_for: Annotated[int, Meta(ge=0)] = MAX_PLAYERS
    """A place in `names`. Past the last player, it is the last."""
    names: Annotated[tuple[str, ...], Meta(max_length=MAX_PLAYERS)] = ()
    needs_code: bool = True
    hints: bool = True
    most_guide: Guide = Guide.POINTS
    turn_time: Seconds | None = None
    has_page: bool = True
    has_ssh: bool = False
    has_seat: bool = True

    @property
    def match_field(self) -> str:
        return "match_of_two" if self.players == MIN_PLAYERS else "match_of_more"

    def terms(self, rules: str) -> Terms:
        return Terms(
            rules=rules,
            short=self.short,
            undo=self.take_backs,
            match=getattr(self, self.match_field) and not self.duplicate,
            hints=self.hints,
            turn_time=self.round_time if self.duplicate else self.turn_time,
            duplicate=self.duplicate,
        )


class _Forms(Struct):
    bots: Choices = field(default_factory=Choices)
    shared: Choices = field(default_factory=Choices)
    host: Choices = field(default_factory=lambda: Choices(players=MAX_PLAYERS))


class RememberedChoices:
    def __init__(self, home: Home, form: str) -> None:
        self.file, self._form = SmallFile(home, "forms.json", _Forms), form

    @property
    def now(self) -> Choices:
        choices: Choices = getattr(self.file.value, self._form)
        return choices

    def change(self, name: str, value: object) -> None:
        with self.file.changing():
            setattr(self.now, name, value)
