"""Reads what people type and paste."""
