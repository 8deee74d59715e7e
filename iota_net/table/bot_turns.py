"""Which moves this program may make: its own player's, and as the host, those of bots."""

from dataclasses import dataclass, field

from engine import View
from iota_net.protocol.charter import Player
from iota_net.protocol.log import STAND_IN_LEVEL
from iota_net.status import Link
from iota_net.table.events import Play
from iota_net.table.peer_state import PeerState


@dataclass(frozen=True)
class BotTurn:
    """A move that a bot should think of. It may take its time, away from the state machines."""

    level: str
    after: str
    own: bool
    view: View = field(compare=False)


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
