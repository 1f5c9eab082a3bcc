import pytest

from pusoydos.groups.rating import BOTS, Rating, after_deal
from pusoydos.tables.settings import QUICK_BOTS


@pytest.mark.parametrize(("deals", "change"), [(0, 35), (200, 21), (400, 7), (9000, 7)])
def test_a_win_at_a_stronger_table_counts_for_less_as_a_rating_settles(deals, change):
    # Three stakes are 30 points, and a table whose mean is 200 higher adds 5.
    after = after_deal(Rating(1500, deals), 3, [1500, 1700, 1700, 1900])
    assert after == (pytest.approx(1500 + change), deals + 1)


def test_every_bot_that_can_sit_at_a_quick_table_has_a_rating():
    assert {level for levels in QUICK_BOTS.values() for level in levels} <= BOTS.keys()
