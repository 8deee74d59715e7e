"""How others can come to this table."""

from cli.i18n import _
from cli.seat.state import SeatState
from cli.seat.view import WayView
from cli.seat.ways_in import Way
from iota_net.codes import format_code
from iota_net.opening import DEFAULT_PORT
from iota_net.protocol.messages import is_loopback
from iota_net.session import Invitation
from iota_net.transport.interfaces import bound_ip, own_ips


def ways(seat: SeatState) -> tuple[WayView, ...]:
    found = [_by_iota(invitation)] if (invitation := seat.session.invitation) else []
    if ssh := seat.ways_in.opened.get(Way.SSH):
        if seat.session.code:
            how = _("Or, with nothing installed (NAME is theirs; the code is the password):")
        else:
            how = _("Or, with nothing installed (NAME is theirs):")
        trust = f"{_('The first time, ssh asks whether to trust this key:')} {ssh.detail}"
        found.append(WayView(Way.SSH, how, f"ssh -p {ssh.port} NAME@{own_ips()[0]}", (trust,)))
    return tuple(found)


def warnings(seat: SeatState) -> tuple[str, ...]:
    invitation = seat.session.invitation
    if not (invitation and is_loopback(invitation.ips[0])):
        return ()
    if bound_ip():
        return (_("IOTA_BIND keeps this table to this computer."),)
    return (
        _(
            "This computer is on no network, so others cannot come. "
            "Connect to the Wi-Fi, and the line will change."
        ),
    )


def _by_iota(invitation: Invitation) -> WayView:
    code = format_code(invitation.code)
    port = "" if invitation.port == DEFAULT_PORT else f":{invitation.port}"
    line = " ".join(word for word in ("iota", "join", code, invitation.ips[0] + port) if word)
    if code:
        way = _("On any computer they can also start Iota, choose Join, and type {code}.")
    else:
        way = _("On any computer they can also start Iota and choose Join. No code is needed.")
    notes = [way.format(code=code)]
    if others := invitation.ips[1:]:
        notes.append(_("Other addresses of the host: {ips}").format(ips=", ".join(others)))
    return WayView("iota", _("To join, the others type:"), line, tuple(notes))
