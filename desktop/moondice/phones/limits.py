"""How much a phone may ask, and the words with which it is refused."""

from collections import deque
from time import monotonic

PHOTO_BYTES, OTHER_BYTES = 25_000_000, 64_000
MOVES_A_SECOND, CONNECTIONS, PHOTOS_AT_ONCE = 20, 16, 2  # from a seat
PAGES, PAGE_SECONDS = 100, 4.0  # a seat's pages, pictures and streams
# Shared by all who have no seat. Enough for a whole table to load the join page and wait there.
VISITOR_REQUESTS, VISITOR_SECONDS, VISITOR_CONNECTIONS = 150, 5.0, 64

# In seconds.
HEARTBEAT = 5.0
PATIENCE = 20.0  # how long a client may send or receive nothing
LONGEST_REQUEST = 120.0  # enough for a photo on poor Wi-Fi
LONGEST_READING = 60.0

ENDED = "This link does not open a seat. Scan the code on the table's screen to join."


class Refusal(Exception):
    """A request that is turned down, with its HTTP status and the words for the player."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status, self.words = status, words


class Ended(Refusal):
    """A link that never existed, or was withdrawn. A visitor cannot tell which."""

    def __init__(self) -> None:
        super().__init__(404, ENDED)


class Allowance:
    """A rate limit: `spend` refuses more than `most` requests within any `seconds`."""

    def __init__(self, most: int, seconds: float, words: str) -> None:
        self._seconds, self._words = seconds, words
        self._times: deque[float] = deque(maxlen=most)

    def spend(self) -> None:
        now = monotonic()
        if len(self._times) == self._times.maxlen and now - self._times[0] < self._seconds:
            raise Refusal(429, self._words)
        self._times.append(now)
