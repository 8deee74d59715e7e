"""Guests who come by `ssh`. Each is an ordinary peer in this process, so the table never knows."""
