"""A seat at a table: what its player sees and may do."""
