"""The program with shorter times or smaller numbers among its guests' limits."""

import json
import sys
from importlib import import_module

_MODULES = {
    "any": "cli.guests.limits",
    "web": "cli.guests.web.limits",
    "ssh": "cli.guests.ssh.limits",
    "people": "iota_net.storage.people",
}


def with_limits(**changes):
    """The options for `piped`: `**with_limits(web={"SHORT_SLEEP": 1})`."""
    return {"command": [sys.executable, "-m", __name__, json.dumps(changes)]}


if __name__ == "__main__":
    from cli.main import main

    for way, values in json.loads(sys.argv.pop(1)).items():
        limits = import_module(_MODULES[way])
        assert values.keys() <= vars(limits).keys()
        vars(limits).update(values)
    sys.exit(main())
