"""How to run this program on this computer, for advice that can be typed as it stands."""

import re
import shlex
import shutil
import sys
import sysconfig
from functools import cache
from pathlib import Path


@cache
def program() -> str:
    """In a fresh terminal, where no virtual environment is active."""
    script, on_path = shutil.which("iota", path=sysconfig.get_path("scripts")), shutil.which("iota")
    # On Windows, pipx and uv put a copy on the PATH, and not a link.
    if on_path and (script is None or sys.platform == "win32" or Path(on_path).samefile(script)):
        is_only_active = sys.prefix != sys.base_prefix and Path(on_path).is_relative_to(sys.prefix)
        if not is_only_active:
            return "iota"
    first, *rest = [script] if script else [sys.executable, "-m", "cli"]
    if sys.platform == "win32":
        # This suits both cmd.exe and PowerShell. Without `call`, cmd would take off the first and
        # the last quote of the line whenever there are more, or the path has a bracket.
        is_bare = re.fullmatch(r"[\w:\\/.~-]+", first)
        return " ".join([first if is_bare else f'cmd /c call "{first}"', *rest])
    return shlex.join([first, *rest])
