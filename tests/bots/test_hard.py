from random import Random

import pytest
from hypothesis import given

from pusoydos import Deal, Rules, arena, bots
from pusoydos.bots.hard import HardBot
from tests.support.strategies import house_deals_in_progress, random_rules


@pytest.mark.parametrize(("rival", "least"), [("easy", 0.95), ("medium", 0.40)])
def test_it_takes_its_stakes_from_three_weaker_bots(rival, least):
    [own, _] = arena.run(["hard", rival], Rules(), boards=400, seed=1, workers=1).standings
    assert own.stakes.mean >= least


@given(house_deals_in_progress())
def test_a_seed_repeats_its_legal_move(deal):
    move = bots.create("hard", seed=5).choose(deal.view(deal.turn))
    assert move in deal.legal_moves()
    assert move == bots.create("hard", seed=5).choose(deal.view(deal.turn))


def test_it_finishes_deals_with_a_whole_suit_in_each_hand_and_the_least_effort():
    rng = Random(1)
    for effort in (1, 2, 64):
        rules = random_rules(rng)
        deal = Deal.from_hands(rules, [rules.deck[suit::4] for suit in range(rules.players)])
        while not deal.is_over:
            deal = deal.play(HardBot(1, effort).choose(deal.view(deal.turn)))
        assert min(deal.counts) == 0


@pytest.mark.parametrize(
    ("hand", "best"), [("4D 2S", "2S"), ("4D 4S", "4D 4S"), ("5C 9D 9S", "9D 9S")]
)
def test_it_leads_so_that_a_rival_with_one_card_never_plays(hand, best):
    view = Deal.from_hands(Rules(players=2), [hand, "KH"], leader=0).view(0)
    assert str(HardBot(seed=1).choose(view)) == best


@pytest.mark.parametrize("effort", [0, -1, 2.5, "9", 10**9])
def test_effort_is_a_bounded_count(effort):
    with pytest.raises(ValueError, match="effort must be 1 to"):
        HardBot(effort=effort)


def test_it_goes_out_on_its_last_card_rather_than_pass():
    deal = Deal.shuffled(Rules.preset("diamonds-high"), seed=310)
    tricks = (
        "3C,-,7S,KH,-,-,-", "4C 5H 6C 7C 8C,6H 7D 8S 9D 10S,-,5C 10C JC AC 2C,-,-,-", "AH,-,-,-",
        "6D,-,KS,-,AD,-,2S,-,-,-", "AS,-,-,-", "4S 4D,-,-,-", "JH,-,2D,-,-,-", "9H,JS",
    )  # fmt: skip
    for move in ",".join(tricks).replace("-", "pass").split(","):
        deal = deal.play(move)
    assert [str(move) for move in deal.legal_moves()] == ["2H", "pass"]
    assert {str(HardBot(seed).choose(deal.view(0))) for seed in range(300, 320)} == {"2H"}
