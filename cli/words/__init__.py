"""Every sentence about the game and the table, for the screen and for plain mode alike."""
