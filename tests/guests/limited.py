"""The program with shorter times or smaller numbers among its guests' limits."""

import json
import sys
from importlib import import_module

_MODULES = {"any": "cli.guests", "web": "cli.guests.web", "ssh": "cli.guests.ssh"}


def with_limits(**changes):
    """The options for `piped`: `**with_limits(web={"SHORT_SLEEP": 1})`."""
    return {"command": [sys.executable, "-m", __name__, json.dumps(changes)]}


if __name__ == "__main__":
    from cli.main import main

    for way, values in json.loads(sys.argv.pop(1)).items():
        limits = import_module(f"{_MODULES[way]}.limits")
        assert values.keys() <= vars(limits).keys()
        vars(limits).update(values)
    sys.exit(main())
