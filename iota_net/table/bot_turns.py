"""Which moves this program may make: its own player's, and as the host, those of bots."""

from dataclasses import dataclass, field

from engine import View
from engine.bots import LEVELS, bot_for
from engine.bots.duplicate import answer_of
from iota_net.protocol.charter import Player
from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.entries import Answer
from iota_net.protocol.log import STAND_IN_LEVEL
from iota_net.protocol.messages import Submission
from iota_net.status import Link
from iota_net.table.events import GiveAnswer, Input, Play
from iota_net.table.peer_state import PeerState


@dataclass(frozen=True)
class BotTurn:
    """A move that a bot should think of. It may take its time, away from the state machines."""

    level: str
    after: str
    own: bool
    view: View = field(compare=False)

    @property
    def is_long(self) -> bool:
        return self.level == LEVELS[-1]

    def think(self) -> list[Input]:
        return [Play(self.after, bot_for(self.level)(self.view), self.own, aided=self.own)]


@dataclass(frozen=True)
class BotAnswers:
    """The same for a round of a duplicate game, in which all the bots think at once."""

    round: str
    levels: dict[int, str]
    """By seat."""
    log: DuplicateLog = field(compare=False)
    is_long = False

    def think(self) -> list[Input]:
        found: list[Input] = []
        for seat, level in self.levels.items():
            player, move = self.log.players[seat], answer_of(level, self.log.game.view(seat))
            given = Submission(self.round, player.name, Answer(str(move), aided=not player.bot))
            found.append(given if player.bot else GiveAnswer(given))
        return found


def bot_answers(state: PeerState, link: Link, autoplay: str | None) -> BotAnswers | None:
    log, roster, own = state.round.log, state.roster, state.round.status(state.roster)
    if not (log and roster and own and own.is_open) or link is Link.CLOSED:
        return None
    levels = {own.seat: autoplay} if autoplay and own.seat is not None and not own.answer else {}
    if link is Link.HOSTING and roster.round and roster.round.id == own.id:
        chairs = enumerate(roster.chairs)
        levels |= {n: c.player.exact_level for n, c in chairs if c.player.bot and not c.is_done}
    return BotAnswers(own.id, levels, log) if levels else None


def bot_turn(state: PeerState, link: Link, autoplay: str | None) -> BotTurn | None:
    log = state.replica.log
    if log is None or log.mover is None:
        return None
    level, own = autoplay, _is_our_turn(state, link)
    if not (own and level):
        level, own = _level_for_the_host(state, log.mover) if link is Link.HOSTING else None, False
    if not level:
        return None
    return BotTurn(level, log.digest, own, log.view(log.game.to_move))


def is_due(play: Play, state: PeerState, link: Link) -> bool:
    """The table may have moved on while the move was being thought of."""
    log = state.replica.log
    if log is None or log.digest != play.after:
        return False
    return _is_our_turn(state, link) if play.own else bot_turn(state, link, None) is not None


def _level_for_the_host(state: PeerState, mover: Player) -> str | None:
    """A covered player who is connected may be writing an amendment, which then comes first."""
    if mover.bot or state.roster is None:
        return mover.exact_level
    chair = state.roster.chair_of(mover.key)
    is_ours = chair and chair.covered and not (chair.present and state.roster.due)
    return STAND_IN_LEVEL if is_ours else None


def _is_our_turn(state: PeerState, link: Link) -> bool:
    """Until the table is reached, our log may be a stale save."""
    log = state.replica.log
    is_free = state.roster and link is not Link.CLOSED and not state.replica.pending
    is_ours = (
        log
        and log.mover
        and log.mover.key == state.me.key
        and state.me.key not in state.replica.resigning
    )
    return bool(is_free and is_ours)
