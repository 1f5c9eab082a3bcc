"""Holding a site's clocks still, so that nothing runs out or refills while a test is delayed."""

import time
from itertools import count


class HeldClock:
    """The time at a site's tables, which moves only when the test adds to `now`."""

    def __init__(self, site):
        context = site.services.context
        self.now = context.now()
        object.__setattr__(context, "now", lambda: self.now)


def stop_refilling(rate):
    # It creeps, or rounding could cost the burst its last turn.
    rate._clock = count(time.monotonic(), 1e-6).__next__
