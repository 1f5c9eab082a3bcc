"""How often a visitor may ask, and how many sockets they may hold. docs/hosting.md lists them.

Limits by address are wide, because a household or a whole mobile carrier can share one.
"""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from pusoydos.protocol import Refused

MAX_BODY_BYTES = 4096
RECORD_PATH = "/api/records"
MAX_RECORD_LENGTH = 20_000
MAX_RECORD_BYTES = 64_000
"""Room for a pasted record of that many characters, at 3 bytes each."""
DEVICE_MATCH_PATH = "/api/me/matches"
MAX_DEVICE_MATCH_BYTES = 200_000
LARGER_BODIES = {RECORD_PATH: MAX_RECORD_BYTES, DEVICE_MATCH_PATH: MAX_DEVICE_MATCH_BYTES}
_REMEMBERED_KEYS = 50_000


class Rate:
    """Token buckets, one a key: `burst` at once, then `per_second`."""

    def __init__(
        self,
        what: str,
        burst: float,
        per_second: float,
        enforced: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._what = what
        self._interval = 1 / per_second
        self._allowance = (burst - 1) / per_second
        self._enforced = enforced
        self._clock = clock
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def check(self, key: Hashable) -> None:
        """Refuse if the key has nothing left to spend."""
        if self._full_at.get(key, 0.0) - self._clock() > self._allowance:
            raise Refused("rate_limited", f"too many {self._what}: wait a little")

    def spend(self, key: Hashable, amount: float = 1) -> None:
        if self._enforced:
            self.check(key)
            self.charge(key, amount)

    def delay(self, key: Hashable, amount: float) -> float:
        """Spend without refusing. Gives the seconds until the key's turn, if that is to come."""
        if not self._enforced:
            return 0
        wait = self._full_at.get(key, 0.0) - self._clock() - self._allowance
        self.charge(key, amount)
        return max(wait, 0)

    def charge(self, key: Hashable, amount: float) -> None:
        """Spend what has already been used, even if that is more than the key had left."""
        full_at = max(self._full_at.pop(key, 0.0), self._clock())
        self._full_at[key] = full_at + amount * self._interval
        if len(self._full_at) > _REMEMBERED_KEYS:
            self._full_at.popitem(last=False)

    def refund(self, key: Hashable, share: float) -> None:
        if key in self._full_at:
            self._full_at[key] -= share * self._interval


class Quota:
    """How many of a thing one key may have at a time."""

    def __init__(self, what: str, most: int, enforced: bool = True) -> None:
        self._what = what
        self._most = most if enforced else float("inf")
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def hold(self, key: Hashable) -> Iterator[None]:
        if self._held[key] >= self._most:
            raise Refused("rate_limited", f"at most {self._most} {self._what}")
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]


class Limits:
    def __init__(self, enforced: bool) -> None:
        self.requests_by_address = Rate("requests from this address", 4000, 500, enforced)
        self.work_by_address = Rate("costly requests from this address", 10_000, 200, enforced)
        """In milliseconds of processor time."""
        self.requests_by_guest = Rate("requests", 300, 30, enforced)
        self.guests_by_address = Rate("new guests from this address", 300, 2, enforced)
        self.tables_by_address = Rate("new tables from this address", 600, 2, enforced)
        self.tables_by_guest = Rate("new tables", 30, 1 / 3, enforced)
        self.guesses_by_address = Rate("wrong codes from this address", 200, 1, enforced)
        self.guesses_by_guest = Rate("wrong codes", 20, 1 / 10, enforced)
        self.phrases_by_address = Rate("wrong phrases from this address", 20, 1 / 10, enforced)
        self.messages = Rate("messages", 40, 10, enforced)
        self.messages_by_address = Rate("messages from this address", 50, 800, enforced)
        self.reports_by_guest = Rate("reports", 10, 1 / 60, enforced)
        self.reports_by_address = Rate("reports from this address", 100, 1 / 10, enforced)
        self.reactions = Rate("reactions", 5, 1 / 2, enforced)
        self.reviews = Rate("reviews", 20, 1 / 20, enforced)
        self.hints = Rate("hints", 30, 1 / 2, enforced)
        self.analyses = Rate("analyses", 20, 1 / 5, enforced)
        self.puzzle_moves = Rate("puzzle moves", 60, 2, enforced)
        self.groups_by_address = Rate("new groups from this address", 200, 1 / 10, enforced)
        self.groups_by_guest = Rate("new groups", 30, 1 / 60, enforced)
        self.group_changes = Rate("changes to groups", 60, 1, enforced)
        self.group_figures = Rate("charts and head-to-heads", 60, 1, enforced)
        self.daily_results = Rate("looks at the daily results", 60, 1, enforced)
        self.downloads = Rate("downloads", 20, 1 / 5, enforced)
        self.device_deals_by_guest = Rate("deals from a device", 600, 1 / 10, enforced)
        self.device_deals_by_address = Rate("deals from devices at this address", 6000, 5, enforced)
        self.sockets = Quota("sockets on this server", 20_000, enforced)
        self.sockets_by_address = Quota("sockets from one address", 2000, enforced)
        self.sockets_by_guest = Quota("sockets for one guest", 20, enforced)
        self.uploads_by_address = Quota("matches on their way from one address", 100, enforced)
        self.uploads_by_guest = Quota("matches on their way from one guest", 10, enforced)
        self.onlookers = Quota("onlookers at one table", 200, enforced)
