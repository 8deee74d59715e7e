"""What guests may cost this computer, whichever way they come. Times are in seconds."""

import sys

MAX_GUESTS = 16
"""At once: a table's players and a roomful of spectators. One who has a seat is always let in."""
ARRIVAL_RATE, ARRIVAL_BURST = 0.5, 60
"""From one address. Each arrival makes a peer, and the whole table is told of it."""
REQUEST_LIFE = 120.0
"""How long a new device waits for a yes, as a question to the table does."""
MAX_REQUESTS_PER_ADDRESS = 4
"""Waiting at once. A table's players may all be behind one extender."""
MAX_ADDRESSES = 1024
"""Whose rates are remembered. Four times a home network."""

FILES_WANTED = 4096
"""The limit on open files is raised to this, if the system lets it be. macOS starts at 256."""
FILES_PER_GUEST = 16 if sys.platform == "darwin" else 10
"""For their peer. On macOS each of ZeroMQ's sockets takes two."""
FILES_TO_SPARE = 24
"""Kept free, so that the players can still save, and call one another if the host is lost."""

MAX_BEING_REFUSED, TIME_TO_READ_REFUSAL = 8, 1.0
"""Connections that are held open only so that their refusal is not lost in a reset."""
TIME_TO_PART = 2.0
"""For the guests' last words, when a way in is shut."""
TABLES_REMEMBERED = 4
"""Finished ones, whose links and ports work again if a table is opened with the same code."""
ADDRESS_CHECK_EVERY = 10.0
"""Listing the adapters is dear, and a change of Wi-Fi takes longer than this."""
