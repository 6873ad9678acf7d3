"""Rate limits, far above what a table of quick fingers reaches."""

import time
from collections.abc import Callable, Hashable
from threading import Lock

from allsixes.errors import Error
from allsixes.messages import msg

_MOST_KEPT = 10_000


class TooFast(Error):
    code = "too_fast"


class Rate:
    """Each key may spend `burst` at once, and earns back `per_second`."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._cost = 1 / per_second
        self._credit = burst / per_second
        self._clock = clock
        self._paid_until: dict[Hashable, float] = {}
        self._lock = Lock()

    def spend(self, key: Hashable) -> None:
        now = self._clock()
        with self._lock:
            until = max(self._paid_until.get(key, now), now) + self._cost
            if until - now > self._credit + self._cost / 2:
                raise TooFast(msg("That is too many requests. Wait a moment, then try again."))
            if len(self._paid_until) >= _MOST_KEPT:
                self._paid_until = {k: t for k, t in self._paid_until.items() if t > now}
            self._paid_until[key] = until
