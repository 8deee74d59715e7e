"""Who leads, and each person's record."""
