"""Every size, rate and delay of the table, with its reason. Times are in seconds."""

MAX_NAME = 20
"""Characters. Four names fit beside the board."""
MAX_CHAT = 300
"""Four lines of a small screen, so that one remark cannot push all others out of sight."""
CODE_POINTS_PER_CHARACTER = 3
"""On average over a name or a remark of the greatest length. An emoji of a family takes seven."""
CHAT_KEPT = 40
"""The latest lines, which are saved and sent to whoever comes. They fit in one message."""
CHAT_NUMBERS = 1_000_000
"""Then the lines are numbered from 1 again."""
MAX_SEED = 200
"""Room for any phrase. It travels with every whole log."""
MAX_TURNS = 1024
"""The longest game that the rules allow, with eleven passes before each card, has under 700."""
MAX_MESSAGE = 256 * 1024
"""Bytes. The longest game takes about 80 KB."""
MAX_DATAGRAM = 512
"""Twice the longest beacon, and never split on its way."""
MAX_SAVE = 16 * 1024 * 1024
"""A save that reaches half of this is written anew, without its outdated records."""
MAX_WAIT = 24 * 3600.0
"""The longest turn clock, or wait before a seat is covered."""

MAX_SPECTATORS = 64
"""Two classrooms. The host sends every turn to each."""
MAX_DEPUTIES = 16
"""As many as one computer serves."""
MAX_REMOVED = 64
"""As many as may watch. Past it, the one who was removed first is forgotten."""
MAX_CONNECTIONS = 160
"""Everyone twice over, and still under the 256 open files that macOS allows by default."""
MAX_CONNECTIONS_PER_KEY = 4
"""A guest may reach one host by several addresses at once."""
FILES_FOR_A_PEER = 48
"""Spare open files, without which no table is opened or joined. ZeroMQ aborts if it finds none."""
FILES_FOR_A_SHARING_PEER = 24
"""The same for a guest's peer, which has no context of its own."""
FILES_FOR_A_CALL = 16
"""The same for one more call to a host. It takes half as many on macOS, and leaves some to save."""
MAX_LEADS = 32
"""Addresses from discovery that a peer dials at once."""
MAX_ADDRESSES = 24
"""Players' addresses that a peer remembers: a full duplicate game's, and some who have left."""
QUEUED_MESSAGES = 128
"""Per connection and direction. A guest who lets more pile up misses them, and catches up."""

MESSAGE_RATE, MESSAGE_BURST = 50.0, 300
"""Per connection. The burst holds a seat's moves in a whole game between bots."""
CHAT_RATE, CHAT_BURST = 1.0, 10
"""Faster than anyone types, and slow enough to read. Hints count too."""
BEACON_RATE, BEACON_BURST = 100.0, 200
"""Answers to discovery, so that a host cannot be made to flood the network."""

TICK = 0.15
PING_EVERY = 1.0
SILENCE = 5.0
"""After this long without a word, the other side is taken to be gone."""
GREET_EVERY = 0.3
REDIAL_AFTER = 3.0
"""A fresh connection beats waiting for TCP, whose retries grow ever further apart."""
SEARCH_EVERY = 0.5
LEAD_LIFE = 10.0
JOIN_TIMEOUT = 3.8
"""Leaves time to start the program and still explain a failure within five seconds."""
JOIN_PATIENCE = 20.0
"""Once a handshake has shown that the table is there, only a bad network is in the way."""
CALLS_AT_ONCE = 10
"""To one address, on a first attempt. With a fifth of packets lost, one in three stalls."""
WAIT_FOR_ADDRESS = 2.5
"""A typed address that takes no connection for this long gives way to the code."""
SEARCH_LEAD = 1.5
"""The search for other hosts begins this long before that."""
WAIT_FOR_OTHER_TABLES = 2.0
"""Before a code alone leads to a game in progress, in case a slow new table has that code too."""
COST_OF_A_LOG = 50
"""In messages, for an old game that a stranger's greeting makes the host read from its disk."""
ADDRESS_CHECK_IN_LOBBY, ADDRESS_CHECK_IN_GAME = 2.0, 10.0
"""How often the join line is renewed. Listing the adapters is the dearest thing that an idle table
does, and in a game the line is seldom wanted."""
CATCH_UP_WITHIN = 10.0
"""A host that claims more turns than it sends for this long is broken."""
LOOK_BEFORE_HOSTING = 1.0
HOSTING_STAGGER = 0.7
"""Each further seat waits this much longer to host, so that usually only one does."""
MOST_STAGGERS = 4
"""Further seats wait no longer than this one, or the last of sixteen would take too long."""
WAIT_FOR_RIVAL = 3.0
"""A host that should stay goes to the other after this long: a firewall may be in the way."""
WAIT_FOR_OPENER = 3.0
"""A new host gives whoever opened the table this long to find it, before their right passes on."""
STAY_PUT = 10.0
"""How long a player hosts without giving way, when the table keeps moving."""
SHUN_FOR = 10.0
"""How long a host that sent nonsense is left alone."""
SAVE_AGAIN_AFTER = 2.0
"""How often a failed save is tried again, and new chat and cards that are laid out are saved."""
LONG_TURN = 120.0
"""After this, the others may ask for a bot to play for someone who seems to be at the table."""
TIME_TO_OBJECT = 15.0
"""For that player to move or to say no. Their silence is taken for a yes."""
ROUND_TIME = 60.0
"""The clock of a duplicate game, unless another is chosen."""
ROUND_PAUSE = 20.0
"""After a round, unless all are ready sooner. A full game then takes under 25 minutes."""
WAIT_FOR_PLAYERS = 5.0
"""For the players to find a new host, or to wake when all have slept, before a round closes."""
WAIT_FOR_MOST_PLAYERS = 20.0
"""The same for a host that has lost most of them, and so may be the one that is cut off."""
LINGER = 30.0
"""How long a peer stays after the end, for players who do not have it yet."""

MAX_HEAD_START = 999
"""Points. More than a whole game scores."""
MAX_HEAD_STARTS = 16
"""For the next game, whose players are not yet known: its seats, and some of those who wait."""
MAX_LIFTED = 16
"""People for whom the limit on the guide is lifted. Past it, the first is forgotten."""
MAX_SPARE_ENTRIES = 300
"""Amendments and the turns that they took back, so that the longest game still fits `MAX_TURNS`."""
ASK_RATE, ASK_BURST = 0.1, 5
"""Questions from one player, or from all spectators together, so that nobody can nag the table."""
QUESTION_LIFE = 120.0
"""A question that nobody answers must not keep the next one out for good."""
