"""The sockets around a `Peer`: ZeroMQ for the table, UDP to find it."""
