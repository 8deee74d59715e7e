"""What a guest by ssh may cost the host. Times are in seconds."""

MAX_CONNECTIONS = 32
"""Twice the guests, so that one too many can log in and be told so in their own language."""
MAX_UNFINISHED_LOGINS = 3
"""From one address, so that it cannot hold every connection without knowing the code."""
LOGIN_TIME = 90.0
"""Enough to accept the host's key and type the code on a phone."""
PASSWORD_RATE, PASSWORD_BURST = 0.1, 10
"""Wrong ones, from one address. At that rate, guessing the code takes over a century."""
KEEPALIVE_EVERY, KEEPALIVES_MISSED = 5.0, 3
"""A phone that has gone to sleep shows as away within twenty seconds."""

INPUT_RATE, INPUT_BURST = 2000.0, 16384
"""Bytes. A moving mouse sends about 700 a second, and the burst holds the longest paste."""
INPUT_SLICE, INPUT_PAUSE = 128, 0.02
"""So many bytes are read at once, and then the others get their turn."""
MAX_UNREAD_OUTPUT = 1 << 20
"""Bytes. Dozens of whole screens."""
MAX_COLUMNS, MAX_ROWS = 300, 100
"""A larger window gets a picture of this size."""
