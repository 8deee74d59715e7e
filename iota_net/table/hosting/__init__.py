"""What a host decides: who comes in, who is here, what is agreed, and who writes it."""
