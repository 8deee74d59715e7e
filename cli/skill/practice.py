"""Moved to `cli.seat.practice`."""

from cli.seat.practice import Practice, daily_practice, own_practice

__all__ = ["Practice", "daily_practice", "own_practice"]
