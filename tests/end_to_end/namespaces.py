"""Machines of our own: network namespaces on a bridge that is itself in a namespace.

Nothing here touches the real interfaces, so the programs can use their default binding.
"""

import os
import secrets
import shutil
import subprocess
import sys


def why_not():
    """Why namespaces cannot be had here, or None if they can."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need Linux and root"
    if not (shutil.which("ip") and shutil.which("nft")):
        return "network namespaces need iproute2 and nftables"
    if subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode:
        return "this system does not allow network namespaces"
    return None


class Lan:
    """It has no default route."""

    def __init__(self):
        self._prefix, self._made = f"iota-{secrets.token_hex(3)}-", []
        self._make("switch")
        self.ip("switch", "link add bridge0 type bridge", "link set bridge0 up")

    def add(self, name, address):
        """With no IPv6 address, whose late arrival would make Chromium drop its requests."""
        self._make(name)
        self.ip("switch", f"link add to-{name} type veth peer name wifi netns {self._prefix}{name}")
        self.ip("switch", f"link set to-{name} master bridge0 up")
        self.ip(
            name,
            f"address add {address}/24 broadcast + dev wifi",
            "link set wifi addrgenmode none up",
        )

    def add_vpn(self, name):
        """A second interface that leads nowhere, and takes the default route."""
        self.ip(
            name,
            "link add tun0 type veth peer name sink",
            "address add 10.8.0.2/24 dev tun0",
            "link set sink up",
            "link set tun0 up",
            "route add default dev tun0",
        )

    def drop(self, name, match):
        chain = f"chain input {{ type filter hook input priority 0; {match} drop; }}"
        rules = f"table ip loss {{ {chain}; }}"
        subprocess.run([*self.inside(name), "nft", "-f", "-"], input=rules, text=True, check=True)

    def ip(self, name, *commands):
        batch = ["ip", "-n", self._prefix + name, "-batch", "-"]
        subprocess.run(batch, input="\n".join(commands), text=True, check=True)

    def inside(self, name):
        return ["ip", "netns", "exec", self._prefix + name]

    def close(self):
        for name in self._made:
            subprocess.run(["ip", "netns", "delete", name], check=True)

    def _make(self, name):
        subprocess.run(["ip", "netns", "add", self._prefix + name], check=True)
        self._made.append(self._prefix + name)
        self.ip(name, "link set lo up")
