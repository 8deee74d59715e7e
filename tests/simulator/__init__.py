"""Whole tables in memory. `python -m tests.simulator 10000` runs that many seeded schedules."""
