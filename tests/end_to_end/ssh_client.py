"""The real OpenSSH client, pointed at a table of ours and kept out of the tester's own files."""

import os
import re
import shutil
import sys

WHY_NOT = None if shutil.which("ssh") and sys.platform != "win32" else "needs the OpenSSH client"


class Invited:
    def __init__(self, host, folder):
        """`host` is a `Piped`, or the text of its screen."""
        text = host if isinstance(host, str) else host.expect("SHA256:") and host.output
        self.port, self.address = re.search(r"ssh -p (\d+) NAME@([\d.]+)", text).groups()
        self.code = "".join(re.findall(r"\d{3}-\d{3}-\d{3}", text)[:1])
        self.folder = folder
        self.askpass = folder / "askpass"
        self.askpass.write_text('#!/bin/sh\necho "$PASSWORD"\n')
        self.askpass.chmod(0o700)

    @property
    def flags(self):
        settings = {
            "Port": self.port,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "StrictHostKeyChecking": "accept-new",
            "PubkeyAuthentication": "no",
            "SendEnv": "LANG NO_COLOR",
            "LogLevel": "ERROR",
        }
        return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]

    def environment(self, password=None):
        password = self.code if password is None else password
        return {
            "SSH_ASKPASS": str(self.askpass),
            "SSH_ASKPASS_REQUIRE": "force",
            "PASSWORD": password,
        }

    def options(self, name, *flags, password=None):
        """For `Piped` and `OnTerminal`."""
        return {
            "command": ["ssh", *self.flags, *flags, "-l", name, self.address],
            **self.environment(password),
        }
