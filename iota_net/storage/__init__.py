"""What is kept on disk: keys, locks and saved games."""
