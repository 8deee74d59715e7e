"""What release 1.0 sent, saved and played, and tables shared with that very program."""
