"""The console: commands, screens, plain mode and translations. No name here is public."""
