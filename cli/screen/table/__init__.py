"""The board, the hand and the side panel, and making a turn on them."""
