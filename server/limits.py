"""Limits on size and rate.

Rates are for each person who is signed in, so a class behind one address shares no limit but that on
requests from strangers, which is set for a lecture hall arriving at once. Each process counts on its own.
"""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic

from paribus.server.refusal import Refusal

LARGEST_REQUEST = 10_000_000  # bytes; a roster or a gradebook is the largest
LONGEST_ANSWER = 100_000  # characters
MOST_BOXES = 500  # of one part
_MOST_COUNTED = 100_000


@dataclass
class Rate:
    """Allows `burst` requests at once, and `per_second` from then on."""

    burst: float
    per_second: float
    complaint: str = "That was too many requests at once. Wait a few seconds, and try again."
    _left: dict[Hashable, tuple[float, float]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def spend(self, who: Hashable) -> None:
        with self._lock:
            now = monotonic()
            left, then = self._left.pop(who, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.per_second)
            self._left[who] = (left - 1 if left >= 1 else left, now)
            if len(self._left) > _MOST_COUNTED:
                del self._left[next(iter(self._left))]  # whoever was seen longest ago
        if left < 1:
            raise Refusal(429, self.complaint)


class Room:
    """Lets a few slow requests in at once, so that threads are left for saving answers."""

    def __init__(self, places: int) -> None:
        self._places = threading.BoundedSemaphore(places)

    @contextmanager
    def entered(self) -> Iterator[bool]:
        """Whether there was a place. It does not wait for one."""
        placed = self._places.acquire(blocking=False)
        try:
            yield placed
        finally:
            if placed:
                self._places.release()


class Limits:
    def __init__(self) -> None:
        self.visitor = Rate(600, 20)
        self.strangers = Rate(20_000, 500)
        self.passwords = Rate(10, 1 / 6, "That was too many tries. Wait a minute.")
        self.guests = Rate(3000, 1)
        self.questions = Rate(100, 1 / 2)
        self.scripts = Rate(10, 1 / 5, "That was many scripts in a row. Wait a few seconds.")
        self.running_scripts = Room(12)
        self.awaiting_versions = Room(8)
