"""The table as state machines with no socket and no clock. `peer.Peer` is the way in."""
