from random import Random

import numpy as np

from pusoydos import Deal, Rules
from pusoydos.bots.master.judgement import known
from pusoydos.rules.cards import RANKS
from pusoydos.sim.features import tells
from pusoydos.sim.features.clues import REMEMBERED, make_move
from pusoydos.sim.kernel.plays import encode
from tests.support.kernel import batch_of
from tests.support.strategies import random_house_rules

SPARE = 8


def row_of(structs, seat):
    """With room to spare, where a write past its end would show."""
    row = np.zeros(tells.TELL_FEATURES + SPARE, np.uint8)
    tells.encode_tells(*structs, seat, row)
    return row


def tallied(row, at):
    return " ".join(rank for index, rank in enumerate(RANKS) if row[at + index])


def test_tallies_name_the_ranks_that_a_seat_could_have_played_and_did_not():
    hands = ["3C 4C 9C 9S 2C", "5C 6D QD KS AS", "3S 7C 7S 8C"]
    deal = Deal.from_hands(Rules(players=3), hands, leader=0)
    for move in ("9C", "QD", "pass", "pass", "6D", "7C"):
        deal = deal.play(move)
    player, passer = (row_of(known(deal.view(0)), seat) for seat in (1, 2))
    assert tallied(player, tells._PLAYED_ALONE) == "6 Q"
    assert tallied(player, tells._SKIPPED) == "9 10 J"
    assert tallied(player, tells._UNDER_LED_SINGLE) == "3 4 5"
    assert tallied(player, tells._PASSED_WITH) == ""
    assert tallied(passer, tells._PASSED_WITH) == "Q K A 2"


def test_any_seats_view_gives_the_tells_that_training_sees_however_long_the_deal():
    rng, longest = Random(3), 0
    for _ in range(25):
        deal = Deal.shuffled(random_house_rules(rng), rng.getrandbits(32))
        stepped, seats = [column[0] for column in batch_of([deal])[:3]], range(deal.rules.players)
        while not deal.is_over:
            seat = rng.choice(seats)
            row = row_of(known(deal.view(rng.choice(seats))), seat)
            assert (row == row_of(stepped, seat)).all(), deal
            assert not row[-SPARE:].any()
            move, longest = rng.choice(deal.legal_moves()), max(longest, len(deal.history))
            make_move(*stepped, encode(move))
            deal = deal.play(move)
    assert longest > REMEMBERED
