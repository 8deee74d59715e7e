"""What peers say to each other and write down: the log, the messages, and their bytes."""
