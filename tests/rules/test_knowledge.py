from random import Random

from hypothesis import given

from pusoydos import Deal
from pusoydos.rules.knowledge import holdings
from tests.support import every_deal
from tests.support.strategies import (
    house_deals_in_progress,
    random_house_rules,
    randoms,
    small_endgame,
)


@given(house_deals_in_progress())
def test_what_a_seat_works_out_is_true_of_the_real_hands(deal):
    hands = list(map(deal.rules.ranking.mask, deal.hands))
    for seat in (None, *range(deal.rules.players)):
        for hand, (sure, possible) in zip(hands, holdings(deal.view(seat)), strict=True):
            assert (sure & ~hand, hand & ~sure & ~possible) == (0, 0)


@given(house_deals_in_progress(), randoms())
def test_a_redeal_could_have_been_played_as_the_deal_was(deal, rng):
    redealt = Deal.from_view(deal.view(deal.turn), rng)
    assert redealt.at(len(redealt.history)) == redealt


def test_redeals_reach_every_deal_that_fits_and_no_other():
    rng, narrowed = Random(5), 0
    for _ in range(150):
        deal = small_endgame(random_house_rules(rng), rng)
        view = deal.view(deal.turn)
        if deal.is_over or every_deal.count_deals(view) > 12:
            continue
        fitting = set(every_deal.fitting(view))
        assert {Deal.from_view(view, rng) for _ in range(20 * len(fitting))} == fitting
        narrowed += len(fitting) < every_deal.count_deals(view)
    assert narrowed > 10
