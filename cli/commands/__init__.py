"""What each `iota` command does. A module has a `run` function for each of its commands."""
