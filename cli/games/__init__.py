"""Whole games away from a table: their review, their JSON, and bot against bot."""
