"""What one server will do at most. `docs/browser.md` states each of these."""

LONGEST_SIDE = 19
MOST_SEATS = 6
LONGEST_NAME = 30
MOST_GAMES = 5000
MOST_GAMES_AT_A_TABLE = 100
MOST_CONNECTIONS = 1000
MESSAGE_BYTES = 4096
# These two count by connection, not by address: a whole school may share one address.
MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 40
THINKING_SECONDS = 1.0
IDLE_DAYS = 7
