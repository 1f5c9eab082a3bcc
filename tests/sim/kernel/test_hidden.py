from random import Random

import numpy as np
from hypothesis import given

from pusoydos import Deal, Rules
from pusoydos.rules.hand import Hand
from pusoydos.sim.kernel.chance import new_rngs
from pusoydos.sim.kernel.hidden import redeal, state_of_view
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.state import NOBODY, new_states, shuffle
from tests.support.kernel import same_states, state_of_deal
from tests.support.strategies import (
    house_deals_in_progress,
    play_randomly,
    random_house_rules,
    random_position,
    randoms,
)


def deal_of(state, view):
    """Replay the view's history from the state's hands, which the library refuses if it cannot."""
    hands = [Hand(view.rules, hand) for hand in state["hands"].tolist()[: view.rules.players]]
    return Deal(view.position, tuple(hands)).at(len(view.history))


def test_a_redeal_is_a_deal_that_the_view_could_be_of():
    rng = Random(1)
    for stream in new_rngs(600, 1):
        rules = random_house_rules(rng)
        deal = random_position(rules, rng)
        end = len(deal.history)
        deal = rng.choice(
            [deal, deal, deal.at(rng.randint(0, min(end, 1))), play_randomly(deal, rng)]
        )
        view = deal.view(rng.choice([None, *range(rules.players)]))
        state = state_of_view(view)
        redeal(ruleset(rules), state, NOBODY if view.seat is None else view.seat, stream)
        redealt = deal_of(state, view)
        assert redealt.view(view.seat) == view
        assert same_states(state, state_of_deal(redealt))
        if rules.deals_spare_card:
            assert rules.deck[0] in max(redealt.dealt, key=len)


@given(house_deals_in_progress(), randoms())
def test_equal_views_of_different_deals_make_equal_states(deal, rng):
    seat = rng.randrange(deal.rules.players)
    other = Deal.from_view(deal.view(seat), rng)
    assert state_of_view(deal.view(seat)) == state_of_view(other.view(seat))


def shares(hands):
    """How often each seat holds each card."""
    return (np.array(hands)[..., None] >> np.arange(52) & 1).mean(axis=0)


def test_every_card_above_the_opening_card_is_as_likely_as_any_other():
    rules = Rules(players=3)
    deal = Deal.from_hands(rules, ["5D 9S", "6D 6C 6H 6S 7D 7C", "8D 8C 8H"]).play("5D")
    state, hands = state_of_view(deal.view(0)), []
    for stream in new_rngs(10_000, 2):
        redeal(ruleset(rules), state, 0, stream)
        hands.append(state["hands"][1:3].copy())
    # Above the 5D are 43 cards, of which seat 0 holds one.
    possible = np.array([rules.beats(card, "5D") and str(card) != "9S" for card in rules.deck])
    assert not shares(hands)[:, ~possible].any()
    assert np.allclose(shares(hands)[:, possible], [[6 / 42], [3 / 42]], atol=0.015)


def test_after_an_exchange_cards_are_as_likely_to_be_anywhere_as_in_the_library():
    rules, rng = Rules(players=3, exchange=True), Random(1)
    hands = ["4D 5D 9H", "3C 6C 7C 8C 10S", "JD QD KD AD 2D 5H"]
    view = Deal.from_hands(rules, hands, tribute=(1, 0)).play("9H").view(0)
    ours = []
    for stream in new_rngs(4000, 2):
        state = state_of_view(view)
        redeal(ruleset(rules), state, 0, stream)
        ours.append(state["hands"][:3])
    theirs = [list(map(rules.ranking.mask, Deal.from_view(view, rng).hands)) for _ in range(4000)]
    assert np.array_equal(shares(ours) == 0, shares(theirs) == 0)
    assert np.allclose(shares(ours), shares(theirs), atol=0.04)


def test_the_spare_card_goes_to_the_holder_of_the_lowest():
    states, rules = new_states(500), Rules(players=3, hand_size=17, spare_card="lowest")
    for state, stream in zip(states, new_rngs(len(states), 3), strict=True):
        shuffle(ruleset(rules), state, stream, 1)
    hands = states["hands"][:, :3]
    assert np.array_equal(np.bitwise_count(hands), 17 + (hands & 1))
    assert (hands.sum(axis=1) == 2**52 - 1).all()


def test_a_shuffle_gives_each_seat_each_card_one_time_in_four():
    states = new_states(10_000)
    for state, stream in zip(states, new_rngs(len(states), 3), strict=True):
        shuffle(ruleset(Rules()), state, stream, NOBODY)
    assert (np.bitwise_count(states["hands"]) == 13).all()
    assert np.allclose(shares(states["hands"]), 0.25, atol=0.018)
    assert (states["hands"][np.arange(len(states)), states["turn"]] & 1).all()
