"""Reads the code and the address that a guest gives, and joins there."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from cli.context import Context
from cli.failure import WrongUsage
from cli.i18n import _
from iota_net.codes import parse_code
from iota_net.opening import DEFAULT_PORT, join_table
from iota_net.session import BotOptions, Session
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


def joiner(context: Context, bot_options: BotOptions, *, any_name: bool) -> Connect:
    async def connect(target: Target, watch: bool) -> Session:
        return await join_table(
            context.home,
            context.settings.player,
            bot_options,
            code=target.code or "",
            host=target.host,
            port=target.port,
            watch=watch,
            any_name=any_name,
        )

    return connect
