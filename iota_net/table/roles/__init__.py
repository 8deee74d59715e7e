"""What a peer can be at a table. It has one role at a time, and `peer.py` changes it."""
