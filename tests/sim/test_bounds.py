"""Compiled code checks no index, so here all of it is compiled anew with the checks on."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from pusoydos import PRESETS, Rules, sim
from pusoydos.sim.batch import Stepper
from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.splits import MAX_FIVES, list_splits, new_splits
from pusoydos.sim.search.hard import best_cards_in
from pusoydos.sim.stepping import EASY, PLANNER
from tests.sim.kernel.test_state import play_both
from tests.support.kernel import QUICK_TO_COMPILE, batch_of
from tests.support.strategies import dealt_in_order, random_house_rules


def crowded_deals(rules, rng):
    """From hands of one suit, or of few ranks, which have the most plays, to shuffled ones."""
    for place in (lambda card: card, lambda card: card % 4 * 13 + card // 4):
        for disorder in (0, 2, 50):
            order = sorted(range(52), key=lambda card: place(card) + rng.gauss(0, disorder))
            deck = [rules.deck[card] for card in order]
            yield dealt_in_order(rules, deck, rng, rng.choice([None, 0]))


def run_everything():
    with pytest.raises(IndexError):  # Shows that the checks are on, even inside a struct.
        list_splits(ruleset(Rules()), DECK, new_splits(), MAX_FIVES, True)

    rng = Random(1)
    largest = Rules(players=3, hand_size=17, spare_card="lowest", exchange=True, fours=True)
    rule_sets = [*PRESETS.values(), largest, *(random_house_rules(rng) for _ in range(20))]
    for rules in rule_sets:
        sim.random_deals(rules, 500, seed=1)
    library = [deal for rules in rule_sets for deal in crowded_deals(rules, rng)]
    for deal in library:
        play_both(deal, rng)
        for policy in ("random", "planned"):
            for seat in (deal.turn, None):
                sim.playouts(deal.view(seat), 20, seed=1, policy=policy)
    deals = batch_of(library)
    deals.players[::5, 1], deals.players[1::5, 1] = EASY, PLANNER
    stepper, chance = Stepper(deals), np.random.default_rng(1)
    while not stepper.is_over:
        stepper.oracle()
        for deal in stepper.decisions.deals:
            best_cards_in(deals.rules[deal], deals.states[deal], 1, 4)
        stepper.step(stepper.decisions.best(chance.random(len(stepper.decisions.cards))))
    assert stepper.scores.any(axis=1).all()


def test_no_index_is_out_of_bounds(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", "from tests.sim.test_bounds import *; run_everything()"],
        cwd=Path(__file__).parents[2],
        # The cache does not tell checked code from unchecked.
        env=os.environ
        | QUICK_TO_COMPILE
        | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
