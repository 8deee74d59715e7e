"""One peer's copy of the game, and the one path by which copies catch up with each other.

Whatever changes here is on disk before the call returns, and so before any message about it
leaves. Only the chat and the cards that are laid out, on which no other peer relies, are saved a
moment later. The log only ever rises in rank.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from engine import Move, NotationError
from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol.answers import Answers
from iota_net.protocol.charter import Charter
from iota_net.protocol.duplicate_log import DuplicateLog, begin_log
from iota_net.protocol.entries import Revision
from iota_net.protocol.guides import Guidance, Guide, GuideLimit, most_help
from iota_net.protocol.log import Log, Mark
from iota_net.protocol.messages import (
    Address,
    Changes,
    Deputies,
    EarlierGame,
    Keys,
    Propose,
    Removed,
    Said,
    Turns,
)
from iota_net.status import Event
from iota_net.storage.records import Owner, SavedState
from iota_net.table.events import Outbox
from iota_net.table.history import History, Store
from iota_net.table.news import amendments_since


class LeftOut(Exception):
    """The table has gone on to a game in which we have no seat."""


class Replica:
    def __init__(self, me: Owner, store: Store, outbox: Outbox) -> None:
        self._me, self._store, self._outbox = me, store, outbox
        self.is_saved = True
        self.log: Log | None = None
        self.pending: Propose | None = None
        self.addresses: Mapping[str, Address] = {}
        self.lacking_end: tuple[str, ...] = ()
        self.resigning: tuple[str, ...] = ()
        self.hinted: tuple[int, ...] = ()
        self.changes: Changes | None = None
        self.deputies: Deputies = ()
        self.removed: Removed = ()
        self.queue: Keys = ()
        self.guidance, self.answers = Guidance(), Answers()
        self.laid_out = Move()
        """The cards that our player has laid for their next turn."""
        self.chat: tuple[Said, ...] = ()
        self.history = History(store, outbox)
        self._retry_at, self._has_more_to_save = 0.0, False

    @property
    def mark(self) -> Mark | None:
        return self.log.mark if self.log else None

    def recall(self, table: str) -> None:
        if self.log is None and (state := self._store.recall(table)):
            self.restore(state)

    def restore(self, state: SavedState) -> None:
        """Saving it again makes it the latest game."""
        self.log, self.pending, self.addresses = state.log, state.pending, state.addresses
        self.lacking_end, self.resigning = state.lacking_end, state.resigning
        self.hinted, self.changes = state.hinted, state.changes
        self.deputies, self.removed, self.queue = state.deputies, state.removed, state.queue
        self.guidance, self.answers = state.guidance, state.answers
        with suppress(NotationError):
            self.laid_out = Move.parse(state.laid_out)
        self.hear_chat(state.chat, Event.EARLIER_CHAT)
        self._store.renew(state.log.charter.table)
        self.history.go_over_to(state.log, instead_of=None)
        self._save()

    def append(
        self,
        what: Move | Revision,
        *,
        own: bool = False,
        aided: bool = False,
        guide: Guide | None = None,
    ) -> None:
        """The one way in which a new entry is made. Raises `IllegalMove`."""
        log = self.log
        assert log is not None, "only a game has entries"
        if isinstance(what, Move):
            self.adopt(log.play(what, own=own, aided=aided, guide=guide))
        else:
            self.adopt(log.amend(what))

    def adopt(self, log: Log) -> None:
        before, self.log, self.pending, self.changes = self.log, log, None, None
        is_same_game = before and before.charter.game == log.charter.game
        self.resigning = tuple(key for key in self.resigning if is_same_game and key in log.keys)
        if not (before and is_same_game) or _fills_a_cell_of(self.laid_out, before, log):
            self.laid_out = Move()
        if is_same_game and isinstance(log, DuplicateLog):
            self._sort_out_answers(log)
        if not is_same_game:
            self.hinted, self.answers = (), Answers()
            # Those who left the lobby, or left with the end of a game, need no news.
            gone = set(before.keys) - set(self.lacking_end) if before else set(self.addresses)
            if before and before.charter.terms.duplicate:  # whose rematch does not wait for all
                gone.clear()
            known = self.addresses.items()
            self.addresses = {key: at for key, at in known if key in log.hosts or key not in gone}
        if not (before and is_same_game) or _has_a_turn_of(self._me.key, before, log):
            self.guidance = replace(self.guidance, used=None)
        self.guidance = self._with_help_in_force(self.guidance)
        owes_end = log.game.is_over and log.is_seated(self._me.key)
        self.lacking_end = tuple(key for key in log.keys if owes_end and key != self._me.key)
        self._save()
        self._outbox.notices += amendments_since(
            before if is_same_game else None, log, self._me.key
        )

    def _sort_out_answers(self, log: DuplicateLog) -> None:
        sent, self.answers = self.answers.sending, self.answers.still_needed(log, self._me.key)
        if sent and not self.answers.sending:
            seat, numbers = log.seat_named(sent.name), range(len(log.round_ids))
            if seat is None or all(log.answer(n, seat) != sent.answer for n in numbers):
                self._outbox.tell(Event.TOO_LATE)

    def note_answers(self, answers: Answers) -> None:
        if answers != self.answers:
            self.answers = answers
            self._save()

    def note_resigning(self, keys: Collection[str]) -> None:
        playing = self.log.keys if self.log else ()
        if new := [key for key in keys if key in playing and key not in self.resigning]:
            self.resigning = (*self.resigning, *new)
            self._save()

    @property
    def is_hinted(self) -> bool:
        """The turn that is to be played."""
        return self.log is not None and len(self.log.played) in self.hinted

    def note_hint(self) -> None:
        if self.log and not self.is_hinted:
            self.hinted = (*self.hinted, len(self.log.played))
            self._save()

    def note_guidance(self, guidance: Guidance) -> None:
        if guidance != self.guidance:
            self.guidance = self._with_help_in_force(guidance)
            self._save()

    def note_guide_limit(self, limit: GuideLimit) -> None:
        self.note_guidance(replace(self.guidance, limit=limit))

    def _with_help_in_force(self, guidance: Guidance) -> Guidance:
        """A turn can be planned while others play, so it has the guide from now on."""
        if self.log is None or (seat := self.log.seat_of(self._me.key)) is None:
            return guidance
        in_force = guidance.in_force(self.log.players[seat].name)
        return replace(guidance, used=most_help(guidance.used, in_force))

    def note_changes(self, changes: Changes | None) -> None:
        if changes != self.changes:
            self.changes = changes
            self._save()

    def note_rights(self, deputies: Deputies, removed: Removed) -> None:
        if (deputies, removed) != (self.deputies, self.removed):
            self.deputies, self.removed = deputies, removed
            self._save()

    def note_queue(self, queue: Keys) -> None:
        if queue != self.queue:
            self.queue = queue
            self._save()

    def lay_out(self, move: Move) -> None:
        if move != self.laid_out:
            self.laid_out, self._has_more_to_save = move, True

    def hear_chat(self, lines: Iterable[Said], event: Event = Event.CHAT) -> None:
        """Any that we have had already are passed over."""
        for line in [each for each in lines if each not in self.chat]:
            self.chat, self._has_more_to_save = (*self.chat, line)[-limits.CHAT_KEPT :], True
            self._outbox.tell(event, line.name, line.text)

    def set_pending(self, pending: Propose | None) -> None:
        self.pending = pending
        self._save()

    def retry_save(self) -> None:
        if self._has_more_to_save or not self.is_saved:
            self._save()

    def retry_save_when_due(self, now: float) -> None:
        if now >= self._retry_at:
            self._retry_at = now + limits.SAVE_AGAIN_AFTER
            self.retry_save()

    def note_addresses(self, addresses: Mapping[str, Address]) -> None:
        """A lobby may see any number of people come and go, so only the latest are kept."""
        if not addresses:
            return
        known = [item for item in self.addresses.items() if item[0] not in addresses]
        every = [*known, *addresses.items()]
        if log := self.log:
            every.sort(key=lambda item: item[0] in log.keys)
        if (merged := dict(every[-limits.MAX_ADDRESSES :])) != self.addresses:
            self.addresses = merged
            self._save()

    def forget_address(self, key: str) -> None:
        self.addresses = {each: at for each, at in self.addresses.items() if each != key}
        self._save()

    def note_ends(self, keys: Collection[str]) -> None:
        """These players have the end of the game."""
        if any(key in keys for key in self.lacking_end):
            self.lacking_end = tuple(key for key in self.lacking_end if key not in keys)
            self._save()

    def missing_from(self, theirs: Mark | None) -> Turns | None:
        """What a peer with that mark needs from us, if ours is the better log."""
        return _missing(self.log, theirs) if self.log else None

    def missing_from_their_game(self, theirs: Mark | None) -> Turns | None:
        """The same for someone whom the table may have left behind in an earlier game."""
        if not (theirs and self.log and theirs.game < self.log.charter.game):
            return self.missing_from(theirs)
        saved = self._store.recall(self.log.charter.table, theirs.game)
        if saved and not saved.log.extends(theirs):  # their version is not the one that went on
            return self.missing_from(theirs)
        return _missing(saved.log, theirs) if saved else None

    def next_missing_from(self, theirs: Mark | None) -> Turns | None:
        """The end of their own game goes first, since they may be unable to ask for it later."""
        return self.missing_from_their_game(theirs) or self.missing_from(theirs)

    def earlier_game(self, wanted: EarlierGame | None) -> Turns | None:
        return self.history.turns_of(self.log.charter.table, wanted) if self.log else None

    def is_lacking(self, turns: Turns) -> bool:
        """Whether they claim to be the earlier game that we have asked for."""
        lacking = self.history.lacking
        return bool(lacking and turns.entries and turns.entries[-1].digest == lacking.digest)

    def absorb(self, turns: Turns, table: str) -> None:
        """Takes these turns if they make a better log. Raises `Junk` or `LeftOut`."""
        ours, theirs = self.log, self._log_from(turns, table)
        if theirs and self.is_lacking(turns):
            self.history.fill_in(theirs)
            self._save()
        if theirs is None or (ours and theirs.mark.rank <= ours.mark.rank):
            return
        if self._is_left_out_of(theirs):
            raise LeftOut
        if ours and theirs.extends(ours.mark):
            if self.pending and not getattr(theirs.entries[len(ours.entries)], "own", False):
                self._outbox.tell(Event.OVERTAKEN)
        elif ours and not _follows(theirs, ours):
            self.history.go_over_to(theirs, instead_of=ours)
        self.adopt(theirs)

    def _is_left_out_of(self, theirs: Log) -> bool:
        """If it is rather that our version has lost, we stay to watch, and are told."""
        key, ours = self._me.key, self.log
        if theirs.charter.terms.duplicate:  # which anyone may join late
            return False
        if theirs.is_seated(key) or key in theirs.former_seats or key in theirs.never_left_out:
            return False
        if ours is None or self._me.watching:
            return not self._me.watching
        is_playing = key in ours.keys and key not in self.resigning
        is_same_game = ours.charter.game == theirs.charter.game
        is_other_deal = is_same_game and ours.digests[0] != theirs.digests[0] and not theirs.match
        return is_playing and (is_other_deal or _follows(theirs, ours))

    def _log_from(self, turns: Turns, table: str) -> Log | None:
        """None when they do not reach the end of ours. The next ping sorts that out."""
        if isinstance(turns.after, Charter):
            keys = [each.key for each in turns.after.players if each.key]
            if turns.after.table != table or len(set(keys)) < len(keys):
                raise Junk("not a charter of this table")
            return begin_log(turns.after).replay(turns.entries)
        digests = [turns.after, *(entry.digest for entry in turns.entries)]
        if self.log and self.log.digest in digests:
            return self.log.replay(turns.entries[digests.index(self.log.digest) :])
        return None

    def _save(self) -> None:
        if self.log is None:
            return
        try:
            state = SavedState(
                log=self.log,
                pending=self.pending,
                addresses=self.addresses,
                lacking_end=self.lacking_end,
                resigning=self.resigning,
                hinted=self.hinted,
                changes=self.changes,
                deputies=self.deputies,
                removed=self.removed,
                queue=self.queue,
                guidance=self.guidance,
                laid_out=str(self.laid_out) if self.laid_out.steps else "",
                chat=self.chat,
                answers=self.answers,
            )
            self._has_more_to_save = False
            self.history.save_with(state)
            self.is_saved = True
        except OSError as error:
            if self.is_saved:
                self._outbox.tell(Event.SAVE_FAILED, text=error.strerror or str(error))
            self.is_saved = False


def _missing(log: Log, theirs: Mark | None) -> Turns | None:
    if theirs and theirs.rank >= log.mark.rank:
        return None
    if theirs and log.extends(theirs):
        return Turns(theirs.digest, log.entries[theirs.turns :])
    return Turns(log.charter, log.entries)


def _fills_a_cell_of(move: Move, before: Log, after: Log) -> bool:
    return _closes_a_round(before, after) or any(
        before.game.board.get(step.cell) != after.game.board.get(step.cell) for step in move.steps
    )


def _has_a_turn_of(key: str, before: Log, after: Log) -> bool:
    new = after.played[len(before.played) :]
    return _closes_a_round(before, after) or any(each.player.key == key for each in new)


def _closes_a_round(before: Log, after: Log) -> bool:
    return after.charter.terms.duplicate and before.game.board != after.game.board


def _follows(later: Log, earlier: Log) -> bool:
    previous = later.charter.previous
    return previous is not None and previous.digest == earlier.digest
