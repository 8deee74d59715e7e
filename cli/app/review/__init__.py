"""Going through a game that has been played."""
