"""What each release really saved, printed and played, which today's program must still honour."""
