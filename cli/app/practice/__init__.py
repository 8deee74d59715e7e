"""The tutorial and the puzzles."""
