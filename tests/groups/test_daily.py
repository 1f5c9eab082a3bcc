from collections import Counter
from datetime import date

import pytest

from pusoydos.groups.daily import Field, average, percentile, streak


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([], 0),
        (["03-01"], 1),
        (["02-27", "02-28", "03-01"], 3),
        (["02-27", "02-28"], 2),
        (["02-26", "02-27"], 0),
        (["02-25", "02-26", "02-28", "03-01"], 2),
    ],
)
def test_a_streak_stands_until_a_whole_day_is_missed(days, expected):
    assert streak([f"2027-{day}" for day in days], date(2027, 3, 1)) == expected


def test_a_percentile_counts_those_below_and_half_of_those_level():
    others = Counter({-5: 2, 1: 2, 7: 1})
    assert [percentile(stakes, others) for stakes in (-9, 1, 3, 9)] == [0, 60, 80, 100]
    assert percentile(9, Counter()) == 50


def test_a_player_is_not_among_the_others():
    field = Field([Counter({3: 2, -1: 1}), Counter({1: 1})], Counter({4: 1}))
    midway, finished = field.without([3]), field.without([3, 1])
    assert ([*map(average, midway.deals)], midway.totals) == ([1, 1], {4: 1})
    assert ([*map(average, finished.deals)], finished.totals) == ([1, None], {})
