"""Each scene draws a screen from a view, and offers the controls that are on it."""
