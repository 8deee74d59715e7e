"""How others can come to this table."""

from cli.app.table.state import SeatState
from cli.app.table.view import WayView
from cli.app.ways_in import BIG_SCREEN, Opening, Way
from cli.i18n import _
from iota_net.codes import format_code
from iota_net.opening import DEFAULT_PORT
from iota_net.protocol.messages import is_loopback
from iota_net.session import Invitation
from iota_net.transport.interfaces import bound_ip


def ways(seat: SeatState) -> tuple[WayView, ...]:
    """Those that need nothing installed come first."""
    opened, found = seat.ways_in.opened, list[WayView]()
    if Way.WEB in opened:
        found.append(_by_page(_own_address(seat), opened[Way.WEB]))
    if seat.profile.may_see_code and Way.SSH in opened:
        found.append(_by_ssh(_own_address(seat), opened[Way.SSH], seat.session.code))
    if seat.profile.may_see_code and seat.session.invitation:
        found.append(_by_iota(seat.session.invitation))
    return tuple(found)


def big_screen_link(seat: SeatState) -> str:
    """Once the page is on."""
    return f"{_by_page(_own_address(seat), seat.ways_in.opened[Way.WEB]).line}/{BIG_SCREEN}"


def warnings(seat: SeatState) -> tuple[str, ...]:
    invitation = seat.session.invitation
    if not (invitation and is_loopback(invitation.ips[0])):
        return ()
    if bound_ip():
        return (_("IOTA_BIND keeps this table to this computer."),)
    return (
        _(
            "This computer is on no network where others can reach it. "
            "Connect to the Wi-Fi, or to another hotspot, and the line will change."
        ),
    )


def _own_address(seat: SeatState) -> str:
    ips = seat.session.own_ips
    return ips[seat.ways_in.addresses_passed % len(ips)]


def _by_page(ip: str, opening: Opening) -> WayView:
    advice = _(
        "If the link opens nothing, check that the phone is on this Wi-Fi, and turn its mobile "
        "data off."
    )
    link = f"http://{ip}:{opening.port}{opening.detail}"
    return WayView(Way.WEB, _("On a phone or a tablet, open:"), link, (advice,), is_link=True)


def _by_ssh(ip: str, opening: Opening, code: str) -> WayView:
    trust = f"{_('The first time, ssh asks whether to trust this key:')} {opening.detail}"
    if code:
        how = _(
            "By ssh, with their own name for NAME. They answer yes, and type the table's code as "
            "the password, which does not show:"
        )
    else:
        how = _("By ssh, with their own name for NAME. The first time, they answer yes:")
    return WayView(Way.SSH, how, f"ssh -p {opening.port} NAME@{ip}", (trust,))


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


def firewall_note() -> str:
    return _(
        "If a firewall asks, allow Python: any player may have to take over as the host. "
        "On Windows, the network must be Private, not Public."
    )
