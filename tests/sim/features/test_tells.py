from random import Random

import numpy as np

from pusoydos import Deal, Rules
from pusoydos.bots.master.judgement import known
from pusoydos.rules.cards import RANKS
from pusoydos.sim.features import tells
from pusoydos.sim.features.clues import REMEMBERED
from tests.support.strategies import random_house_rules

SPARE = 8


def row_of(view, seat):
    """With room to spare, where a write past its end would show."""
    row = np.zeros(tells.TELL_FEATURES + SPARE, np.uint8)
    tells.encode_tells(*known(view), seat, row)
    return row


def tallied(row, at):
    return " ".join(rank for index, rank in enumerate(RANKS) if row[at + index])


def test_tallies_name_the_ranks_that_a_seat_could_have_played_and_did_not():
    hands = ["3C 4C 9C 9S 2C", "5C 6D QD KS AS", "3S 7C 7S 8C"]
    deal = Deal.from_hands(Rules(players=3), hands, leader=0)
    for move in ("9C", "QD", "pass", "pass", "6D", "7C"):
        deal = deal.play(move)
    player, passer = (row_of(deal.view(0), seat) for seat in (1, 2))
    assert tallied(player, tells._PLAYED_ALONE) == "6 Q"
    assert tallied(player, tells._SKIPPED) == "9 10 J"
    assert tallied(player, tells._UNDER_LED_SINGLE) == "3 4 5"
    assert tallied(player, tells._PASSED_WITH) == ""
    assert tallied(passer, tells._PASSED_WITH) == "Q K A 2"


def test_every_seat_sees_the_same_tells_however_long_the_deal():
    rng, longest = Random(3), 0
    for _ in range(25):
        deal = Deal.shuffled(random_house_rules(rng), rng.getrandbits(32))
        while not deal.is_over:
            seats = range(deal.rules.players)
            if rng.random() < 0.2:
                seat = rng.choice(seats)
                first, *others = (row_of(deal.view(viewer), seat) for viewer in seats)
                assert all((row == first).all() for row in others), deal
                assert not first[-SPARE:].any()
                longest = max(longest, len(deal.history))
            deal = deal.play(rng.choice(deal.legal_moves()))
    assert longest > REMEMBERED
