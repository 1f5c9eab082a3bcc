from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given

from pusoydos import Deal, Rules
from pusoydos.rules.options import LATER_CHOICES
from pusoydos.sim.batch import Stepper, shuffled
from pusoydos.sim.features.encoding import HIDDEN_FEATURES
from pusoydos.sim.features.outlook import PLAN_FEATURES, new_outlook, survey, write_plan
from pusoydos.sim.features.threats import UNIT, hold, threat_from
from pusoydos.sim.kernel.hidden import state_of_view
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import ruleset
from tests.support.encoding import decision_of
from tests.support.strategies import house_deals_in_progress, random_house_rules


def threat_to(view):
    rivals = sum(1 << seat for seat in range(view.rules.players) if seat != view.seat)
    return threat_from(
        ruleset(view.rules), state_of_view(view), rivals, view.rules.ranking.mask(view.unseen)
    )


def random_steps(count):
    rng = Random(5)
    stepper = Stepper(
        shuffled([random_house_rules(rng) for _ in range(count)], np.arange(count), 1)
    )
    while not stepper.is_over:
        yield stepper
        # The lowest move is often made, so that some hands end with their twos.
        counts = stepper.decisions.counts
        stepper.step([rng.choice([0, rng.randrange(moves)]) for moves in counts])


def test_the_features_fill_their_rows_exactly():
    steps = [(s.decisions.positions, s.decisions.moves, s.oracle()) for s in random_steps(400)]
    for rows in map(np.concatenate, zip(*steps, strict=True)):
        assert rows[:, -1].any()
        # A few say what cannot be, such as that the mover is out.
        assert (rows.std(axis=0) == 0).sum() <= 5


@pytest.mark.parametrize("option", LATER_CHOICES)
def test_each_value_of_an_option_looks_different(option):
    rules, seen = Rules(players=3, hand_size=17, scoring="cards"), set()
    for value in LATER_CHOICES[option]:
        deal = Deal.from_hands(rules.replace(**{option: value}), ["3D 4D", "5D 6D", "7D 8D"], 0)
        seen.add(decision_of(deal.view(0)).positions.tobytes())
    assert len(seen) == len(LATER_CHOICES[option])


def test_the_oracle_begins_with_the_other_seats_cards_by_rank():
    stepper = Stepper(shuffled([Rules()], np.zeros(20, np.int64), 1))
    for seat, hands, row in zip(
        stepper.decisions.seats, stepper.hands, stepper.oracle(), strict=True
    ):
        others = [int(hands[(seat + step) % 4]) for step in (1, 2, 3)]
        counts = [(hand >> 4 * rank & 15).bit_count() for hand in others for rank in range(13)]
        assert row[:HIDDEN_FEATURES].tolist() == [count * UNIT // 2 for count in counts]


def test_the_order_of_suits_is_only_a_renaming():
    hands = ["3D 3S 4D 5D 6D 7D 9H 2S", "4C 8H 8S KC"]
    renamed = [hand.translate(str.maketrans("DCHS", "CSHD")) for hand in hands]
    one = decision_of(Deal.from_hands(Rules(players=2), hands).view(0))
    other = decision_of(Deal.from_hands(Rules(players=2, suits="CSHD"), renamed).view(0))
    assert np.array_equal(one.positions, other.positions)
    assert np.array_equal(one.moves, other.moves)


@given(house_deals_in_progress(exchange=False, last_card=False))
def test_a_play_is_certain_to_hold_just_when_no_rival_could_beat_it(deal):
    view = deal.view(deal.turn)
    assume(len(view.unseen) <= 30)
    most = max(count for seat, count in enumerate(view.counts) if seat != view.seat)
    theirs = [play for play in view.rules.plays(view.unseen) if len(play.cards) <= most]
    for play in view.plays:
        is_certain = hold(ruleset(view.rules), threat_to(view), encode(play)) == UNIT
        assert is_certain == (not any(other.beats(play) for other in theirs)), play


@given(house_deals_in_progress(hand_size=13))
def test_the_plan_counts_the_fewest_plays_that_each_move_leaves(deal):
    view = deal.view(deal.turn)
    masks = [play.mask for play in view.plays]

    @cache
    def fewest(cards):
        first = [mask for mask in masks if mask & cards & -cards and not mask & ~cards]
        return min((1 + fewest(cards ^ mask) for mask in first), default=0)

    hand, outlook = view.rules.ranking.mask(view.hand), new_outlook()
    survey(ruleset(view.rules), threat_to(view), hand, outlook)
    for rest in [hand, *(hand ^ mask for mask in masks)]:
        row = np.zeros(PLAN_FEATURES, np.uint8)
        assert write_plan(ruleset(view.rules), outlook, rest, row, 0)[1] == fewest(rest)
