"""The line that others type to join."""

from cli.i18n import _
from iota_net.codes import format_code
from iota_net.opening import DEFAULT_PORT
from iota_net.protocol.messages import is_loopback
from iota_net.session import Invitation
from iota_net.transport.interfaces import bound_ip


def join_line(invitation: Invitation) -> str:
    port = "" if invitation.port == DEFAULT_PORT else f":{invitation.port}"
    words = ("iota", "join", format_code(invitation.code), invitation.ips[0] + port)
    return " ".join(filter(None, words))


def other_ways(invitation: Invitation) -> list[str]:
    """For a machine where Iota lies somewhere else, or that is on another of our networks."""
    if invitation.code:
        way = _("On any computer they can also start Iota, choose Join, and type {code}.")
    else:
        way = _("On any computer they can also start Iota and choose Join. No code is needed.")
    ways = [way.format(code=format_code(invitation.code))]
    if others := invitation.ips[1:]:
        ways.append(_("Other addresses of the host: {ips}").format(ips=", ".join(others)))
    return ways


def network_warning(invitation: Invitation) -> list[str]:
    if not is_loopback(invitation.ips[0]):
        return []
    if bound_ip():
        return [_("IOTA_BIND keeps this table to this computer.")]
    return [
        _(
            "This computer is on no network, so others cannot come. "
            "Connect to the Wi-Fi, and the line will change."
        )
    ]
