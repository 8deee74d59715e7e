"""Finding a table and sitting down at it."""
