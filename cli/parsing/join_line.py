"""Reads the code and the address that a guest types, or pastes with whatever stood around them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address

from cli.failure import WrongUsage
from cli.i18n import _
from cli.parsing.text import QUOTES, excerpt, tidy
from iota_net.codes import parse_code
from iota_net.opening import DEFAULT_PORT
from iota_net.text import clean_text, show_joiners

_ADDRESS = re.compile(r"(?:\w+://)?(?P<host>[\w.-]+?)\.?(?::(?P<port>[0-9]{1,5}))?/?")
_DOTTED = re.compile(r"[0-9]+([.,ю][0-9]+){3}")  # the dot's key gives , or ю on a Russian layout
_COMMAND = re.compile(r".*?(iota(\.exe)?|-m cli)[\"']? join\b|join\b", re.IGNORECASE)
_LABEL = re.compile(r"table|code|код|стола|address|адрес|.*:|--?[a-z].*", re.IGNORECASE)
_CODE = re.compile(r"(?<![\w.:])\d{3}\W?\d{3}\W?\d{3}(?!\w)")


@dataclass(frozen=True)
class Target:
    code: str | None = None
    host: str | None = None
    port: int = DEFAULT_PORT


def read_target(words: Sequence[str]) -> Target:
    """A code and an address in either order. A code typed with spaces arrives in pieces."""
    text = unicodedata.normalize("NFKC", show_joiners(tidy(" ".join(words))))
    text = _COMMAND.sub(" ", clean_text(text, len(text)), count=1)
    words = [word for each in text.split() if (word := each.strip(f"{QUOTES}.,;!?()[]<>*"))]
    words = [word for word in words if not _LABEL.fullmatch(word)]
    addresses = [word for word in words if re.search(r"[^\W\d_]|[.,:]", word)]
    digits = " ".join(word for word in words if word not in addresses and re.search(r"\d", word))
    if len(addresses) > 1 and (_CODE.search(text) or _DOTTED.search(text)):  # a whole sentence
        addresses = [
            word for word in addresses if re.search(r"\w\.\w", word) or _DOTTED.match(word)
        ][:1]
        digits = found[0] if (found := _CODE.search(text)) else ""
    code = parse_code(digits)
    if digits and code is None:
        sentence = _('"{word}" is not a code: a code has nine digits, like 482-913-057.')
        raise WrongUsage(sentence.format(word=excerpt(digits)))
    if not addresses:
        return Target(code)
    match = _ADDRESS.fullmatch(_DOTTED.sub(_with_dots, addresses[-1]))
    port = int(match["port"] or DEFAULT_PORT) if match else 0
    if len(addresses) > 1 or not match or not 0 < port < 1 << 16 or _is_bad_ip(match["host"]):
        sentence = _('"{word}" is not an address: write one like 192.168.1.5 or 192.168.1.5:24464.')
        raise WrongUsage(sentence.format(word=excerpt(" ".join(addresses))))
    return Target(code, match["host"], port)


def _with_dots(match: re.Match[str]) -> str:
    return ".".join(number.lstrip("0") or "0" for number in re.findall("[0-9]+", match[0]))


def _is_bad_ip(host: str) -> bool:
    """Anything but digits and dots may be a name."""
    try:
        IPv4Address(host)
    except ValueError:
        return host.replace(".", "").isdecimal()
    return False
