"""The forms for a new game, and the table that they open."""
