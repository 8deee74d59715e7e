"""This machine's IPv4 addresses, as far as IOTA_BIND lets us use them."""

import asyncio
import os
import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

from iota_net.background import in_background
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Address

_LOOKUP_TIMEOUT = 3.0
_PRIVATE = ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16")
"""Not `is_private`, which takes in every range that is reserved for anything."""
_INNER = IPv4Network("192.0.0.0/29")
"""What a computer gives itself on a network with only IPv6. Nobody else can reach it (RFC 7335)."""
_ANYWHERE = ("203.0.113.1", 9)
"""An address that is reserved for examples, and so is reached only through the gateway."""
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|tailscale)"  # Linux and macOS
    r"|virtual|vpn|tunnel",  # Windows, which describes an adapter in words
    re.IGNORECASE,
)


def bound_ip() -> str | None:
    """The one address to listen and search on. None for all of them."""
    text = os.environ.get("IOTA_BIND", "").strip()
    return None if text in ("", "0.0.0.0") else text


def checked_bound_ip() -> str | None:
    """For the start. Later the address may come and go, like any other."""
    if (only := bound_ip()) and not _is_ours(only):
        raise TableError(Problem.BAD_BIND, only)
    return only


def _is_ours(ip: str) -> bool:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((str(IPv4Address(ip)), 0))
    except (ValueError, OSError):
        return False
    return True


def _by_adapter() -> list[tuple[str, IPv4Interface]]:
    try:
        adapters = list(ifaddr.get_adapters())
    except (OSError, ValueError):  # typed addresses, and the tables of this machine, still work
        return [("", IPv4Interface("127.0.0.1/8"))]
    return [
        (adapter.nice_name, IPv4Interface(f"{each.ip}/{min(each.network_prefix, 32)}"))
        for adapter in adapters
        for each in adapter.ips
        # Windows lists an unplugged adapter with its last address, but does not let it be used.
        if isinstance(each.ip, str) and (sys.platform != "win32" or _is_ours(each.ip))
    ]


def _ip_towards_gateway() -> str | None:
    """Connecting a UDP socket only looks the route up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE)
        return str(probe.getsockname()[0])
    return None


def interfaces() -> list[IPv4Interface]:
    """The likeliest to be the home or office network first, and loopback last."""
    ranked, routed = [], None if bound_ip() else _ip_towards_gateway()
    for name, found in _by_adapter():
        is_odd = bool(_VIRTUAL.search(name)) or found.is_link_local or found.network.prefixlen > 30
        is_usual = str(found).startswith("192.")
        ranked.append(((found.is_loopback, is_odd, str(found.ip) != routed, not is_usual), found))
    every = [found for _, found in sorted(ranked) if found.ip not in _INNER]
    if (only := bound_ip()) is None:
        return every
    lengths = (each.network.prefixlen for each in every if IPv4Address(only) in each.network)
    return [IPv4Interface(f"{only}/{next(lengths, 32)}")]


def is_nearby(ip: str) -> bool:
    """A private address, or one on a network of this computer's, and so not from the internet."""
    address = IPv4Address(ip)
    if any(address in IPv4Network(network) for network in _PRIVATE):
        return True
    return any(address in each.network for each in interfaces())


def own_ips() -> tuple[str, ...]:
    """What to tell others to join."""
    every = interfaces()
    return tuple(str(each.ip) for each in every if not each.is_loopback) or (
        bound_ip() or "127.0.0.1",
    )


async def resolve(host: str, port: int) -> Address:
    lookup = in_background(lambda: socket.getaddrinfo(host, port, socket.AF_INET))
    try:
        return Address(str((await asyncio.wait_for(lookup, _LOOKUP_TIMEOUT))[0][4][0]), port)
    except (OSError, UnicodeError):
        raise TableError(Problem.UNKNOWN_HOST, host) from None
