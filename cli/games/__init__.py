"""Games and turns away from a table: a tentative turn, a review, JSON, and bot against bot."""
