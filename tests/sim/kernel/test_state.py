"""The kernel and the rules library are written apart, and must agree move for move."""

from random import Random

import pytest

from pusoydos import PRESETS, Deal
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import move_buffer
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.state import apply, score
from tests.support.kernel import same_states, state_of_deal
from tests.support.strategies import dealt_in_order, house_deal, random_house_rules

RANKS = "3 4 5 6 7 8 9 10 J Q K A 2"


def play_both(deal, rng):
    rules, state, buffer = ruleset(deal.rules), state_of_deal(deal), move_buffer()
    while not deal.is_over:
        moves = deal.legal_moves()
        listed = buffer[: legal_moves(rules, state, buffer)].tolist()
        assert sorted(listed) == sorted(map(encode, moves)), deal
        assert state["turn"] == deal.turn, deal
        if len(deal.history) < 2 or min(deal.counts) <= 1:
            assert same_states(state, state_of_deal(deal)), deal
        move = rng.choice(moves)
        deal = deal.play(move)
        apply(rules, state, encode(move))
    # Only the library shows the twos that are left at the end.
    assert deal.rules.twos_left or same_states(state, state_of_deal(deal))
    assert legal_moves(rules, state, buffer) == 0
    assert tuple(score(rules, state, seat) for seat in range(deal.rules.players)) == deal.scores


def test_moves_turns_and_scores_agree_under_random_options():
    rng = Random(1)
    for _ in range(800):
        rules = random_house_rules(rng)
        leader = rng.choice([None, None, rng.randrange(rules.players)])
        play_both(house_deal(rules, rng, leader), rng)


@pytest.mark.parametrize(
    "order",
    [
        pytest.param(lambda card: card.suit, id="thirteen of a suit"),
        pytest.param(lambda card: RANKS.split().index(card.rank), id="three fours of a kind"),
        pytest.param(lambda card: (card.suit == "S", RANKS.split().index(card.rank)), id="triples"),
        pytest.param(lambda card: (card.suit in "HS", card.rank in "A23456"), id="wrapping runs"),
    ],
)
def test_extreme_hands_agree(order):
    rng = Random(2)
    for rules in [*PRESETS.values(), *(random_house_rules(rng) for _ in range(8))]:
        play_both(dealt_in_order(rules, sorted(rules.deck, key=order), rng), rng)


def test_endgames_with_uneven_hands_agree():
    rng = Random(3)
    for _ in range(300):
        rules = random_house_rules(rng)
        deck = rng.sample(rules.deck, 52)
        hands = [[deck.pop() for _ in range(rng.randint(1, 7))] for _ in range(rules.players)]
        tribute = tuple(rng.sample(range(rules.players), 2)) if rules.exchange else None
        play_both(Deal.from_hands(rules, hands, played=deck[:10], tribute=tribute), rng)
