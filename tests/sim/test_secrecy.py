"""Search and features are handed every seat's true cards in training, and must use only sizes."""

from random import Random

import numpy as np
import pytest

from pusoydos import Deal
from pusoydos.sim.batch import Stepper
from pusoydos.sim.search.hard import best_cards_in
from tests.support.kernel import batch_of
from tests.support.strategies import random_house_rules, random_position


@pytest.fixture(scope="module")
def twins():
    """Two batches, alike to the seat on turn, which has a choice, and unlike in hidden cards."""
    rng, pairs = Random(1), []
    while len(pairs) < 200:
        deal = random_position(random_house_rules(rng), rng)
        other = Deal.from_view(deal.view(deal.turn), rng)
        if len(deal.legal_moves()) > 1 and other.hands != deal.hands:
            pairs.append((deal, other))
    one, other = (batch_of(deals) for deals in zip(*pairs, strict=True))
    assert (one.states["hands"] != other.states["hands"]).any(axis=1).all()
    return one, other


def test_the_search_chooses_alike_whatever_the_hidden_hands_are(twins):
    # With so few redeals, one look at the true hands would change many moves.
    for redeals in (1, 8):
        one, other = (
            [
                best_cards_in(rules, state, 1, redeals)
                for rules, state in zip(deals.rules, deals.states, strict=True)
            ]
            for deals in twins
        )
        assert one == other


def test_the_features_are_alike_whatever_the_hidden_hands_are_and_the_oracle_is_not(twins):
    one, other = map(Stepper, twins)
    for ours, theirs in zip(one.decisions, other.decisions, strict=True):
        assert np.array_equal(ours, theirs)
    assert (one.oracle() != other.oracle()).any(axis=1).mean() > 0.9
