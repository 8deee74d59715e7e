"""This machine's IPv4 addresses, as far as IOTA_BIND lets us use them."""

import asyncio
import os
import re
import socket
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from iota_net.background import in_background
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Address

_LOOKUP_TIMEOUT = 3.0
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|tailscale)"  # Linux and macOS
    r"|virtual|vpn|tunnel",  # Windows, which describes an adapter in words
    re.IGNORECASE,
)


def bound_ip() -> str | None:
    """The one address to listen and search on. None for all of them."""
    text = os.environ.get("IOTA_BIND", "").strip()
    if text in ("", "0.0.0.0"):
        return None
    try:
        address = str(IPv4Address(text))
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except (ValueError, OSError):
        raise TableError(Problem.BAD_BIND, text) from None
    return address


def interfaces() -> list[IPv4Interface]:
    """The likeliest to be the home or office network first, and loopback last."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str):
                found = IPv4Interface(f"{each.ip}/{each.network_prefix}")
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                is_odd = is_virtual or found.is_link_local or found.network.prefixlen > 30
                ranked.append(((found.is_loopback, is_odd, not each.ip.startswith("192.")), found))
    every = [found for _, found in sorted(ranked)]
    if (only := bound_ip()) is None:
        return every
    lengths = (each.network.prefixlen for each in every if IPv4Address(only) in each.network)
    return [IPv4Interface(f"{only}/{next(lengths, 32)}")]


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
