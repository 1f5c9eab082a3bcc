from random import Random

import numpy as np

from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.hidden import state_of_view
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.splits import new_splits
from pusoydos.sim.search.planner import planned_move
from pusoydos.sim.search.plans import PLANS, plan_for
from tests.support.kernel import state_of_deal
from tests.support.strategies import house_deal, random_house_rules


def test_planned_moves_are_legal_and_use_no_hidden_card():
    rng = Random(1)
    for _ in range(400):
        rules, plans = random_house_rules(rng), np.zeros(1, PLANS)[0]
        deal, record = house_deal(rules, rng), ruleset(rules)
        plans["hasty"] = rng.getrandbits(4)
        for seat in range(rules.players):
            plan_for(record, state_of_deal(deal), seat, plans, new_splits())
        while not deal.is_over:
            move = planned_move(record, state_of_deal(deal), plans)
            legal = {encode(move): move for move in deal.legal_moves()}
            assert move in legal, (deal, rules.ranking.cards(move & DECK))
            assert move == planned_move(record, state_of_view(deal.view(deal.turn)), plans)
            # A search's first move may break the plan, so some moves here do too.
            deal = deal.play(legal[move] if rng.random() < 0.8 else rng.choice([*legal.values()]))
