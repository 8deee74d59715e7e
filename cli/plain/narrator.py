"""Says what has changed at the table, and what the player can do about it."""

from collections.abc import Iterator
from operator import attrgetter

from cli.guests.ssh.access import SshAccess
from cli.i18n import _
from cli.plain.readouts import read_board, read_hand
from cli.seat.actions import Actions
from cli.words import table, turns
from cli.words.amendments import tell_question
from cli.words.cells import swap_offers
from cli.words.join_line import join_line, network_warning, other_ways
from engine import View
from iota_net.session import Invitation
from iota_net.status import Event, Link, Notice, Status

_CURTAIN = "\n" * 60
"""Scrolls the last player's hand off the screen."""


class Narrator:
    def __init__(self, actions: Actions, ssh: SshAccess, *, has_input: bool) -> None:
        self._actions, self._session, self._has_input = actions, actions.session, has_input
        self._ssh = ssh
        self._last: Status | None = None
        self._invitation: Invitation | None = None

    def news(self, status: Status) -> list[str]:
        last = self._last
        lines = [*self._new_invitation(status), *([] if last else self._arrival(status))]
        self._last = status
        if status.view is None:
            return lines
        if last and last.game_id not in ("", status.game_id):
            lines += map(table.tell_auto, self._session.bots.auto[:1])
        before = last.view if last and last.game_id == status.game_id else None
        if not (last and last.digest == status.digest):
            is_same_seat = before and (before.seat is None) == (status.view.seat is None)
            lines += self._progress(status, status.view, before if is_same_seat else None)
        if status.question and status.question != (last and last.question):
            asked = tell_question(status, table.player_names(status.seats))
            lines.append(f"{asked} {_('Type yes or no.')}" if status.question.is_for_me else asked)
        return lines

    def lift_curtain(self) -> list[str]:
        self._actions.lift_curtain()
        view = self._session.status.view
        return list(self._your_turn(view)) if view else []

    def _new_invitation(self, status: Status) -> Iterator[str]:
        """The host's, and again whenever its address changes."""
        invitation = self._session.invitation if status.link is Link.HOSTING else None
        is_due = self._invitation or self._last is None
        if invitation and is_due and invitation != self._invitation:
            self._invitation = invitation
            yield _("To join, the others type:")
            yield "  " + join_line(invitation)
            yield from network_warning(invitation)
            yield from other_ways(invitation)
            yield from self.ssh_invitation()
        elif self._last is None:
            yield from self.ssh_invitation()

    def ssh_invitation(self) -> list[str]:
        lines = [*self._ssh.join_lines(), *self._ssh.fingerprint()]
        return [f"{'  ' * (n % 2)}{line}" for n, line in enumerate(lines)]

    def _arrival(self, status: Status) -> Iterator[str]:
        if status.link is not Link.LOCAL:
            yield _("You are {name}.").format(name=self._session.name)
        yield from table.tell_terms(status.terms)
        if status.view is None:
            names = ", ".join(table.player_names(status.seats))
            yield _("At the table: {names}.").format(names=names)
            for seat in filter(attrgetter("head_start"), status.seats):
                given = Notice(Event.HEAD_START, seat.name, str(seat.head_start))
                yield table.tell_notice(given, status.seats)
            if not self._actions.context.is_remote:
                yield table.firewall_note()
            yield table.tell_start(status.terms, status.in_charge)
        if self._has_input:
            if status.view is None and status.in_charge:
                yield _("Type start to begin, or bot easy to add a bot.")
            yield _("Type help for the commands.")

    def _progress(self, status: Status, view: View, before: View | None) -> Iterator[str]:
        names = table.player_names(status.seats)
        known = len(before.turns) if before else 0
        if before and _outline(view)[:known] == _outline(before):
            new = view.turns[known:]
            yield from (turns.tell_turn(turn, names[turn.seat]) for turn in new)
        else:
            yield _("The players, in order: {names}.").format(names=", ".join(names))
            yield from read_board(view.board)
        if view.is_over:
            yield turns.tell_ending(view)
            yield from table.tell_outcome(self._session.finished_log)
            yield turns.tell_scores(view, names)
            yield turns.tell_winners(view, names)
            if sum(seat.wins for seat in status.seats) > len(view.winners):
                yield table.tell_games_won(status.seats)
        elif view.is_my_turn and self._has_input and not status.has_resigned:
            yield f"{turns.tell_scores(view, names)} {turns.pile_size(view)}."
            if self._actions.is_curtained:
                yield _CURTAIN + turns.call_to_keyboard(names[view.to_move])
            else:
                yield from self._your_turn(view)
        elif self._has_input:
            yield _("{name} to move").format(name=names[view.to_move]) + "."

    def _your_turn(self, view: View) -> Iterator[str]:
        yield read_hand(view.hand)
        yield from swap_offers(view.board, view.hand)
        name = self._session.status.seats[view.to_move].name
        yield _("Your turn, {name}").format(name=name) + "."


def _outline(view: View) -> list[object]:
    """The turns as any seat sees them. After a fork, the old ones are not the start of the new."""
    return [(turn.move.steps, turn.traded) for turn in view.turns]
