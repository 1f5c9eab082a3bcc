"""`hard` and `master` under the house rules."""

from random import Random

import pytest

from pusoydos import Deal, Rules, bots
from pusoydos.bots.master import MasterBot
from tests.support.strategies import house_deal, random_house_rules

pytestmark = pytest.mark.parametrize("level", ["hard", "master"])

WITH_A_BOMB = [
    "7D 7C 7H 7S 3C 4H 9H JD KD AS",
    "5D 6C 8D 9C 10S QH KH 2S",
    "4D 6H 8S 10D JC QS AD 2D",
]


def quick(level):
    return MasterBot(1, effort=4) if level == "master" else bots.create(level, seed=1)


def played_out(deal, bot):
    while not deal.is_over:
        deal = deal.play(bot.choose(deal.view(deal.turn)))
    return deal


def test_it_plays_any_mix_to_the_end_by_legal_moves(level):
    rng, bot = Random(1), quick(level)
    for _ in range(25):
        assert sum(played_out(house_deal(random_house_rules(rng), rng), bot).scores) == 0


def test_it_keeps_a_bomb_whole_and_spends_it_on_a_two(level):
    rules = Rules(players=3, bombs="twos")
    leading, answering = (Deal.from_hands(rules, WITH_A_BOMB, leader) for leader in (0, 2))
    for seed in range(5):
        choose = bots.create(level, seed).choose
        for deal in (leading, answering.play("6H")):
            assert "7" not in str(choose(deal.view(0)))
        assert choose(answering.play("2D").view(0)).is_bomb


def test_it_sheds_twos_that_would_cost_double(level):
    def twos_left(doubled):
        rules, bot = Rules.preset("diamonds-high", twos_left=doubled), quick(level)
        ends = [played_out(Deal.shuffled(rules, seed), bot) for seed in range(100)]
        return sum(card.rank == "2" for deal in ends for hand in deal.hands for card in hand)

    assert twos_left(doubled=True) < 0.8 * twos_left(doubled=False)


def test_it_gives_back_the_card_that_it_does_not_need(level):
    hands = ["3D 3C 3H 4S 4H 6C 8C 8H 10D JH QS KD AH", "5D 5C 7H 8S 8D 9C 10H JS QD KC AD 2D 2S"]
    view = Deal.from_hands(Rules(players=2, exchange=True), hands, tribute=(1, 0)).view(0)
    assert {str(bots.create(level, seed).choose(view)) for seed in range(5)} == {"6C"}
