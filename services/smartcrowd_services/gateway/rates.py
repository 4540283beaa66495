"""How often anyone may ask. Counts are kept in memory, so they hold when Redis is down."""

import math
import time

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

#: Each is for one gateway process, and for one address unless it says otherwise.
LIMITS = {
    "requests": parse("60000/minute"),
    "wrong tokens": parse("30/minute"),
    "squads by name": parse("60/minute"),
    "enrolments": parse("60/hour"),
    "team look-ups": parse("10/minute"),
    "team look-ups by everyone": parse("60/minute"),
    "ballots from one member": parse("60/minute"),
    "runs and uploads": parse("300/minute"),
}


class Rates:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, what: str, who: str | None) -> None:
        limit, key = LIMITS[what], (what, who or "")
        if not self._limiter.hit(limit, *key):
            reset = self._limiter.get_window_stats(limit, *key).reset_time
            wait = max(math.ceil(reset - time.time()), 1)
            raise TooManyRequests(
                f"The limit on {what} is {limit}. Try again in {wait} seconds.", retry_after=wait
            )
