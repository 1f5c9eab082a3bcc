from random import Random

import pytest

from pusoydos import Deal, Rules
from pusoydos.coach.proof import Proof, TooDeep
from tests.support import every_deal
from tests.support.strategies import play_randomly, random_rules


def small_endgame(rng):
    """Under any rules, from neighbouring cards so that they combine, with some never dealt."""
    rules = random_rules(rng)
    low = 4 * rng.randrange(10)
    cards = rng.sample(rules.deck[low : low + 16], 12)
    sizes = [rng.randint(2, 5), *[rng.randint(1, 2) for _ in range(rules.players - 1)]]
    hands = [[cards.pop() for _ in range(size)] for size in sizes]
    live = {card for hand in hands for card in hand} | set(cards[: rng.randint(0, 1)])
    gone = [card for card in rules.deck if card not in live]
    deal = Deal.from_hands(rules, hands, rng.choice([None, *range(rules.players)]), gone)
    return play_randomly(deal, rng, rng.randint(0, 3))


def test_the_search_agrees_with_playing_out_every_possible_deal():
    rng, mixed = Random(6), 0
    for _ in range(250):
        deal = small_endgame(rng)
        view = deal.view(deal.turn)
        if deal.is_over or every_deal.count_deals(view) > 100:
            continue
        proof = Proof(view)
        found = [move for move in view.legal_moves() if proof.holds(view, move)]
        assert found == every_deal.sure_moves(view), deal
        mixed += 0 < len(found) < len(view.legal_moves())
    assert mixed >= 20


def test_a_card_below_the_opening_card_is_in_nobodys_hand():
    rules = Rules(players=2)
    live = rules.sort("3D 3C 5D 9D 6C KD AD")
    gone = [card for card in rules.deck if card not in live]
    leads = {}
    for leader in (None, 0):
        deal = Deal.from_hands(rules, ["5D 9D", "6C KD AD"], leader, gone)
        view = deal.play("5D").play("AD").play("pass").view(0)
        leads[leader] = [str(move) for move in Proof(view).rival_moves(view)]
    # Whoever held a 3 would have opened, unless the lead was given.
    assert leads == {None: ["KD", "6C"], 0: ["3D 3C", "KD", "6C", "3C", "3D"]}


def test_a_search_stops_at_its_limit():
    view = Deal.shuffled(Rules(), 1, leader=0).view(0)
    with pytest.raises(TooDeep):
        Proof(view, most_positions=2).holds(view, view.legal_moves()[0])
