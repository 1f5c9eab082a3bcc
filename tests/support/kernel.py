"""The library's deals as the kernel's structs, with every hidden card in its true place."""

import numpy as np

from pusoydos.sim.features.clues import CLUES, clues_of_view
from pusoydos.sim.kernel.hidden import state_of_view
from pusoydos.sim.kernel.ruleset import RULESET, ruleset
from pusoydos.sim.kernel.state import MAX_SEATS, STATE
from pusoydos.sim.stepping import LEARNER, Deals

QUICK_TO_COMPILE = {"NUMBA_OPT": "1", "NUMBA_LOOP_VECTORIZE": "0"}
"""Settings for a process that compiles the kernel anew, and then runs it very little."""


def state_of_deal(deal):
    state = state_of_view(deal.view(deal.turn))
    state["hands"][: len(deal.hands)] = [deal.rules.ranking.mask(hand) for hand in deal.hands]
    return state


def same_states(one, other):
    """Whether they are equal, leaving aside shown cards that have gone, or must open the deal."""
    states = np.array([one, other], STATE)
    states["shown"] &= ~(states["gone"] | states["opening"])[:, None]
    return states[0] == states[1]


def batch_of(deals):
    return Deals(
        np.array([ruleset(deal.rules) for deal in deals], RULESET),
        np.array([state_of_deal(deal) for deal in deals], STATE),
        np.array([clues_of_view(deal.view(deal.turn)) for deal in deals], CLUES),
        np.full((len(deals), MAX_SEATS), LEARNER, np.int64),
    )
