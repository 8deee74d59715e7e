"""Finding the host: which table is meant, the calls to it, and which of two hosts stays."""
