"""What people have achieved: their records, skill, ratings and puzzles. It has no sentences."""
