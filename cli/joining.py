"""The join line: how the host shows it, and how a guest's words are read."""

import re
import shlex
import shutil
import sys
import sysconfig
import unicodedata
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cli.context import Context
from cli.failure import WrongUsage
from cli.i18n import _
from iota_net.codes import format_code, parse_code
from iota_net.opening import DEFAULT_PORT, join_table
from iota_net.session import Invitation, Pilot, Session
from iota_net.text import clean_text

_ADDRESS = re.compile(r"(?:tcp://)?(?P<host>[\w.-]+?)\.?(?::(?P<port>[0-9]{1,5}))?/?")
_DOTTED = re.compile(r"[0-9]+([.,ю][0-9]+){3}")  # the dot's key gives , or ю on a Russian layout


@dataclass(frozen=True)
class Target:
    code: str | None = None
    host: str | None = None
    port: int = DEFAULT_PORT


Connect = Callable[[Target, bool], Awaitable[Session]]
"""Joins the target, as a spectator if the flag says so."""


def read_target(words: Sequence[str]) -> Target:
    """A code and an address in either order. A code typed with spaces arrives in pieces."""
    words = unicodedata.normalize("NFKC", " ".join(words)).split()
    words = [word for each in words if (word := clean_text(each, 300).strip("\"'«»“”.,;"))]
    addresses = [word for word in words if re.search(r"[^\W\d_]|[.,:]", word)]
    digits = " ".join(word for word in words if word not in addresses)
    code = parse_code(digits)
    if digits and code is None:
        sentence = _('"{word}" is not a code: a code has nine digits, like 482-913-057.')
        raise WrongUsage(sentence.format(word=digits))
    if not addresses:
        return Target(code)
    match = _ADDRESS.fullmatch(_DOTTED.sub(_with_dots, addresses[-1]))
    port = int(match["port"] or DEFAULT_PORT) if match else 0
    if len(addresses) > 1 or not match or not 0 < port < 1 << 16 or _is_bad_ip(match["host"]):
        sentence = _('"{word}" is not an address: write one like 192.168.1.5 or 192.168.1.5:24464.')
        raise WrongUsage(sentence.format(word=" ".join(addresses)))
    return Target(code, match["host"], port)


def _with_dots(match: re.Match[str]) -> str:
    return ".".join(str(int(number)) for number in re.findall("[0-9]+", match[0]))


def _is_bad_ip(host: str) -> bool:
    numbers = host.split(".")
    is_numeric = all(number.isdecimal() for number in numbers)
    return is_numeric and (len(numbers) != 4 or any(int(number) > 255 for number in numbers))


def joiner(context: Context, pilot: Pilot, *, any_name: bool) -> Connect:
    async def connect(target: Target, watch: bool) -> Session:
        return await join_table(
            context.home,
            context.settings.player,
            pilot,
            code=target.code or "",
            host=target.host,
            port=target.port,
            watch=watch,
            any_name=any_name,
        )

    return connect


def join_line(invitation: Invitation) -> str:
    port = "" if invitation.port == DEFAULT_PORT else f":{invitation.port}"
    words = (program(), "join", format_code(invitation.code), invitation.ips[0] + port)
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


def program() -> str:
    """How to run this program in a fresh terminal, where no virtual environment is active."""
    script = shutil.which("iota", path=sysconfig.get_path("scripts"))
    on_path = shutil.which("iota")
    if on_path and (script is None or Path(on_path).samefile(script)):
        is_only_active = sys.prefix != sys.base_prefix and Path(on_path).is_relative_to(sys.prefix)
        if not is_only_active:
            return "iota"
    words = [script] if script else [sys.executable, "-m", "cli"]
    if sys.platform == "win32":  # as PowerShell wants it
        return " ".join([f"& '{words[0]}'" if " " in words[0] else words[0], *words[1:]])
    return shlex.join(words)
