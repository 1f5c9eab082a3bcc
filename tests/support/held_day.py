"""Holds still the clock that says which day it is. As a program, `pusoydos` with it held,
and with the same daily cards whatever the site's secret."""

import runpy
from datetime import UTC, datetime

from pusoydos.tables import daily

LAST_SECOND = datetime(2027, 3, 14, 15, 59, 59, tzinfo=UTC).timestamp()
"""Of 14 March in the Philippines."""
_date_at = daily.date_at


class HeldDay:
    now = LAST_SECOND

    def date_at(self, _):
        return _date_at(self.now)


if __name__ == "__mp_main__":  # A worker of that program, which is spared loading the kernel.
    daily.PAR_LEVEL = "easy"
elif __name__ == "__main__":
    daily.date_at = HeldDay().date_at
    daily.day_of = lambda secret, date: daily.Day(date, seed=date)
    runpy.run_module("tests.support.steady", run_name="__main__")
