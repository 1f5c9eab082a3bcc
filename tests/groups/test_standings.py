from random import Random

import pytest

from pusoydos.groups import standings
from pusoydos.groups.standings import Meeting, Score, Season, Standing


def random_deals(count):
    rng = Random(count)
    return [
        [*map(Score, rng.sample("abcdef"[: 4 + number // 20], 4), (1, 2, 3, 4), (3, 1, -1, -3))]
        for number in range(count)
    ]


def season_of(deals):
    season = Season(1, 0.0)
    for scores in deals:
        season = standings.count(season, scores)
    return season


def stakes_of(guest, deals):
    return [score.stakes for scores in deals for score in scores if score.guest == guest]


@pytest.mark.parametrize("count", [1, 32, 33, 34, 65, 66, 67, 131, 1000])
def test_a_season_equals_a_recount(count):
    deals = random_deals(count)
    season, checkpoints = season_of(deals), standings.checkpoints(count)
    assert min(count, 16) <= len(checkpoints) <= 32
    assert season.standings.keys() == {score.guest for scores in deals for score in scores}
    for guest, standing in season.standings.items():
        own = stakes_of(guest, deals)
        race = tuple(sum(stakes_of(guest, deals[:point])) for point in checkpoints)
        assert standing == Standing(len(own), own.count(3), sum(own), tuple(own[-10:]), race)


def test_equals_share_a_place_and_those_who_have_not_played_have_none():
    found = {
        "down": Standing(2, 0, -4),
        "steady": Standing(3, 0, 3),
        "one": Standing(1, 1, 3),
        "other": Standing(4, 1, 3),
        "gone": Standing(9, 9, 27),
    }
    rows = standings.ranked(found, ["new", "down", "steady", "one", "other"])
    assert [row[:2] for row in rows] == [
        (1, "one"),
        (1, "other"),
        (3, "steady"),
        (4, "down"),
        (None, "new"),
    ]


def test_a_standing_that_is_passed_on_adds_to_what_the_new_guest_has():
    before = {
        "old": Standing(2, 1, 2, (3, -1), (3, 2, 2)),
        "new": Standing(1, 1, 3, (3,), (0, 0, 3)),
    }
    after = {"new": Standing(3, 2, 5, (3, -1, 3), (3, 2, 5))}
    assert standings.passed_on(before, "old", "new") == after


def test_players_who_share_a_place_are_neither_ahead_nor_behind():
    found = standings.meetings([Score("a", 1, 2), Score("b", 2, -1), Score("c", 2, -1)])
    assert [meeting for meeting in found if meeting.guest == "b"] == [
        Meeting("b", "a", 0, 1, -3),
        Meeting("b", "c", 0, 0, 0),
    ]
