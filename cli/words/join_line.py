"""The line that others type to join."""

import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from cli.i18n import _
from iota_net.codes import format_code
from iota_net.opening import DEFAULT_PORT
from iota_net.session import Invitation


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
