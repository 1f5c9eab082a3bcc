"""The ladder's characters. benchmarks/ladder.py measures the steps between them."""

from random import Random

import pytest

from benchmarks.ladder import HABITS, positions, shares
from pusoydos import arena, bots
from tests.support.strategies import house_deal, random_house_rules


@pytest.mark.parametrize("name", bots.CHARACTERS[:-1])
def test_a_character_plays_legally_and_repeatably_under_any_rules(name):
    rng, bot = Random(name), bots.create(name, 1)
    for _ in range(15):
        deal = house_deal(random_house_rules(rng), rng)
        while not deal.is_over:
            view = deal.view(deal.turn)
            move = bot.choose(view)
            assert move == bots.create(name, 1).choose(view)
            deal = deal.play(move)


def test_each_habit_is_most_marked_in_its_owner():
    views = list(positions(200))
    for owner, (_, habit) in HABITS.items():
        others = shares(habit, views)
        assert others.pop(owner) > max(others.values()), (owner, others)


def test_lola_is_master_and_the_arena_knows_her():
    lola, master = arena.load_bot("Lola", 3), bots.create("master", 3)
    assert all(lola.choose(view) == master.choose(view) for view in positions(1))
