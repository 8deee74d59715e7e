"""The page for phones and tablets: snapshots go down to a browser, and taps come up."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
