"""Judging the moves that were not made, on the same cards as the one that was.

Each is played on through its seat's next two choices, where the critic values it. That tells the
policy far more than the outcome of one move does, but only once the critic is well trained.
"""

from math import log

import numpy as np

from pusoydos.sim.batch import Stepper
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.stepping import Deals
from pusoydos.training.acting import Flags, Floats, critic_rows, drawn_by_seat
from pusoydos.training.lineups import spread
from pusoydos.training.networks import Networks

BLEND = np.array([0.3, 0.7], np.float32)
"""What the values at those choices count for. The later holds more luck, and less of the critic's
own error, which a policy would learn to please."""
_LIKELY = log(0.015)


def likely_moves(log_chances: Floats, counts: Ints) -> Flags:
    peaks = np.maximum.reduceat(log_chances, counts.cumsum() - counts)
    likely: Flags = log_chances >= peaks.repeat(counts) + _LIKELY
    return likely


def values_after(
    networks: Networks, deals: Deals, choices: Ints, rng: np.random.Generator
) -> Floats:
    """What each choice is worth to the seat on turn in its deal. The deals are played on."""
    seats = deals.states["turn"].copy()
    values, met = np.full((len(BLEND), len(seats)), np.nan, np.float32), np.zeros_like(seats)
    branches = Stepper(deals)
    branches.step(choices)
    while not branches.is_over:
        waiting = branches.decisions
        if len(back := waiting.deals[waiting.seats == seats[waiting.deals]]):
            values[met[back], back] = networks.critic(critic_rows(deals, back)).numpy()
            met[back] += 1
        going = met[waiting.deals] < len(BLEND)
        branches.step_only(going, drawn_by_seat(networks, deals, waiting, going, rng))
    results = branches.scores[np.arange(len(seats)), seats] / spread(deals)
    blended: Floats = BLEND @ np.where(np.isnan(values), results, values).astype(np.float32)
    return blended


def advantages_of(values: Floats, log_chances: Floats, counts: Ints, made: Ints) -> Floats:
    """Each move's lead over its decision's likely moves, weighted as the policy's gradient needs.

    A likely move counts by its chance. Any other counts only if it was made, and then in full.
    """
    starts = counts.cumsum() - counts
    weights = np.exp(log_chances) * likely_moves(log_chances, counts)
    expected = np.add.reduceat(weights * values, starts) / np.add.reduceat(weights, starts)
    weights[made[weights[made] == 0]] = 1
    advantages: Floats = weights * (values - expected.repeat(counts))
    return advantages
