from collections import Counter
from itertools import combinations
from random import Random

import pytest

from pusoydos.groups.seating import seat, table_sizes


def night(count, matches, seed=0):
    players, seatings, rng = [f"p{number}" for number in range(count)], [], Random(seed)
    for _ in range(matches):
        seatings.append(seat(players, seatings, rng))
    return players, seatings


def meetings(seatings):
    return Counter(
        pair for tables in seatings for table in tables for pair in combinations(sorted(table), 2)
    )


@pytest.mark.parametrize("count", range(2, 65))
def test_everyone_is_seated_once_at_fours_and_the_fewest_threes(count):
    players, seatings = night(count, 2)
    ways = [(threes, fours) for threes in range(22) for fours in range(17)]
    threes, fours = min((way for way in ways if 3 * way[0] + 4 * way[1] == count), default=(0, 0))
    sizes = {2: [2], 5: [3, 2]}.get(count, [4] * fours + [3] * threes)
    for tables in seatings:
        assert sorted(player for table in tables for player in table) == sorted(players)
        assert [len(table) for table in tables] == sizes


@pytest.mark.parametrize(("count", "matches"), [(9, 4), (16, 3), (16, 5), (28, 4), (64, 8)])
def test_nobody_meets_twice(count, matches):
    for seed in range(20 if count < 20 else 2):
        assert set(meetings(night(count, matches, seed)[1]).values()) == {1}


def test_eight_meet_as_many_as_any_second_seating_allows():
    players, [first, second] = night(8, 2)
    splits = [(table, set(players) - set(table)) for table in combinations(players, 4)]
    assert len(meetings([first, second])) == max(len(meetings([first, s])) for s in splits)


def test_the_table_of_two_is_shared_out():
    _, seatings = night(5, 5)
    assert len(meetings(seatings)) == 10
    assert max(Counter(player for _, two in seatings for player in two).values()) == 2


def test_a_latecomer_is_seated_and_a_leaver_is_not():
    players, seatings = night(9, 1)
    now = [*players[1:], "late"]
    tables = seat(now, seatings, Random(1))
    assert sorted(player for table in tables for player in table) == sorted(now)
    assert set(meetings([*seatings, tables]).values()) == {1}


def test_one_player_makes_no_table():
    with pytest.raises(ValueError, match="two players"):
        table_sizes(1)
