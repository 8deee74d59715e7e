"""What a browser may cost the host. Times are in seconds."""

SECRET_LENGTH = 8
"""Of 31 characters. A whole network guessing at the rate below needs five hundred years."""
WRONG_SECRET_RATE, WRONG_SECRET_BURST = 0.1, 10
"""From one address. Past it even the right link is refused. A guest's token has its own."""
MAX_TOKENS_SHOWN = 12
"""By one browser, for the people who share it."""

MAX_BIG_SCREENS = 6
"""At once. Each is sent every change."""
MAX_CONNECTIONS = 96
"""A browser opens six. One more closes the oldest idle one of the address that has the most."""
MAX_KEPT_OPEN = 18
"""With more connections than this, one that only fetches the page is closed after its answer, so
that a crowd that scans at once does not use up the open files."""
IDLE_TIME = 20.0
"""A connection that sends no whole request for this long is closed."""
MAX_BODY = 4096
"""Bytes. The longest message in chat, with every character escaped."""
BODY_TIME = 5.0
"""For a body to arrive after its headers."""
ADDRESS_RATE, ADDRESS_BURST = 50.0, 500
"""Requests without a token, from one address. The burst holds a dozen loads of the page."""
GUEST_RATE, GUEST_BURST = 20.0, 200
"""Requests with one token. Faster than any thumb."""
REFUSAL_DELAY = 0.2
"""Before a request over its rate is answered, which slows down a sender that waits."""

BEAT_EVERY = 3.0
"""A silent stream says so this often, since a browser cannot tell when one has died."""
STREAM_LIFE = 30.0
"""Then the browser must open another. Nor can a server tell when a phone has lost the Wi-Fi."""
SHORT_SLEEP = 60.0
"""The table waits this long for a guest without a stream, before it is told that they are away."""
LONG_SLEEP = 600.0
"""While nobody is waiting for them, a player without a stream stays for this long."""
SLEEP_IN_QUEUE = 3600.0
"""The same for someone who waits for a seat, which may take a whole match."""
STREAM_LIFE_ON_THE_CLOCK = 3.0
"""So that a phone that is cut off is noticed before its time runs out."""
TIME_TO_RENEW = 2.0
"""A phone that has had no stream for longer is asleep."""
WAIT_FOR_A_SHARER = 120.0
"""Rounds wait this long for someone who has handed a shared device on, and is to get it back."""
LOOK_EVERY = 1.0
"""How often those are looked at."""
