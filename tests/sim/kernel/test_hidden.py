from random import Random

import numpy as np
from hypothesis import given

from pusoydos import Deal, Rules
from pusoydos.sim.kernel.chance import new_rngs
from pusoydos.sim.kernel.hidden import redeal, state_of_view
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.state import NOBODY, new_states, shuffle
from tests.support.kernel import state_of_deal
from tests.support.strategies import deals_in_progress, random_position, random_rules, randoms


def deal_of(state, view):
    """Replay the view's history from the state's hands, which the library refuses if it cannot."""
    dealt = (state["hands"] | state["played"]).tolist()[: view.rules.players]
    deal = Deal.from_hands(view.rules, map(view.rules.ranking.cards, dealt), view.leader)
    for turn in view.history:
        deal = deal.play(turn.move)
    return deal


def test_a_redeal_is_a_deal_that_the_view_could_be_of():
    rng = Random(1)
    for stream in new_rngs(600, 1):
        rules = random_rules(rng)
        deal = rng.choice([Deal.shuffled(rules, rng), random_position(rules, rng)])
        view = deal.view(rng.choice([None, *range(rules.players)]))
        state = state_of_view(view)
        redeal(ruleset(rules), state, NOBODY if view.seat is None else view.seat, stream)
        redealt = deal_of(state, view)
        assert redealt.view(view.seat) == view
        assert state == state_of_deal(redealt)


@given(deals_in_progress(), randoms())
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


def test_a_shuffle_gives_each_seat_each_card_one_time_in_four():
    states = new_states(10_000)
    for state, stream in zip(states, new_rngs(len(states), 3), strict=True):
        shuffle(ruleset(Rules()), state, stream, NOBODY)
    assert (np.bitwise_count(states["hands"]) == 13).all()
    assert np.allclose(shares(states["hands"]), 0.25, atol=0.018)
    assert (states["hands"][np.arange(len(states)), states["turn"]] & 1).all()
