"""What each release sent, saved and played, and tables shared with those very programs."""
