from random import Random

import numpy as np

from pusoydos import Deal, Rules
from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import MAX_MOVES, list_shape, most_moves, move_buffer
from pusoydos.sim.kernel.plays import SHAPES, encode
from pusoydos.sim.kernel.ruleset import MOST_CARDS, ruleset
from tests.support.kernel import state_of_deal


def test_a_deck_holds_the_plays_counted_by_hand():
    rules, out = Rules(fours=True), np.empty(23_000, np.int64)
    end = 0
    for shape in range(SHAPES):
        end = list_shape(ruleset(rules), shape, DECK, out, end)
    listed = out[:end].tolist()
    assert len(listed) == 19_898 + 2_808 + 13
    assert sorted(listed) == [encode(play) for play in rules.plays(rules.deck)]


def test_eighteen_cards_can_have_1405_leads():
    rules = Rules(players=2, fours=True)
    hand = [card for card in rules.deck if card.suit == "H"] + ["6D", "7D", "7C", "8D", "9D"]
    state = state_of_deal(Deal.from_hands(rules, [hand, "3S"], leader=0))
    assert legal_moves(ruleset(rules), state, move_buffer()) == 1405


def test_no_hand_that_a_search_finds_has_more_moves_than_the_bound():
    rng, out = Random(1), np.empty(23_000, np.int64)
    rules = ruleset(Rules(fours=True, straights="two_high"))

    def count(cards):
        hand = sum(1 << card for card in cards)
        return 1 + sum(list_shape(rules, shape, hand, out, 0) for shape in range(SHAPES))

    for size in range(1, MOST_CARDS + 1):
        for order in (range(52), sorted(range(52), key=lambda card: card % 4)):
            cards = set(order[:size])
            for _ in range(150):
                swap = {rng.choice([*cards]), rng.choice([*set(order) - cards])}
                cards = max(cards, cards ^ swap, key=count)
            assert count(cards) <= most_moves(size) <= MAX_MOVES
    assert count(cards) > 1405
