"""Rate limits. The counts are in this process's memory, so that checking one needs no query."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass

from django.conf import settings

MOST_REMEMBERED = 50_000  # the least recently used are dropped, so that many addresses cannot fill the memory

_lock = threading.Lock()
_full_at: OrderedDict[Hashable, float] = OrderedDict()


@dataclass(frozen=True)
class Rate:
    """A token bucket that holds `burst` requests and gains one every `seconds`.

    For each client, only the time at which its bucket will be full again is stored.
    """

    name: str
    burst: int
    seconds: float

    def wait(self, who: Hashable) -> int:
        """Whole seconds until a request is allowed, or 0 if one is allowed now."""
        used = _full_at.get((self.name, who), -math.inf) - time.monotonic()
        return math.ceil(max(used - (self.burst - 1) * self.seconds, 0))

    def spend(self, who: Hashable) -> None:
        if not settings.RATE_LIMITS:
            return
        with _lock:
            _full_at[self.name, who] = max(_full_at.pop((self.name, who), -math.inf), time.monotonic()) + self.seconds
            if len(_full_at) > MOST_REMEMBERED:
                _full_at.popitem(last=False)

    def take(self, who: Hashable) -> int:
        """Count a request and return 0, or return the seconds to wait. A refused request is not counted."""
        if not (wait := self.wait(who)):
            self.spend(who)
        return wait


# Eight phones that follow a night ask five or six times a second between them.
BY_USER = Rate("user", 1000, 1 / 50)
BY_ADDRESS = Rate("address", 1000, 1 / 50)
# These are all by address.
WRONG_PASSWORDS = Rate("password", 50, 30)
WRONG_TOKENS = Rate("token", 30, 10)
RESETS = Rate("reset", 10, 300)
SCHEMAS = Rate("schema", 10, 30)  # it is open to anyone, and slow to build


def forget_all() -> None:
    with _lock:
        _full_at.clear()
