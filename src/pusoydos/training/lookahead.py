"""Judging the moves that were not made, on the same cards as the one that was.

Each is played on until its seat next has a choice, where the critic values it. That tells the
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
    values = np.full(len(seats), np.nan, np.float32)
    branches = Stepper(deals)
    branches.step(choices)
    while not branches.is_over:
        waiting = branches.decisions
        going = waiting.seats != seats[waiting.deals]
        if len(back := waiting.deals[~going]):
            values[back] = networks.critic(critic_rows(deals, back)).numpy()
        branches.step_only(going, drawn_by_seat(networks, deals, waiting, going, rng))
    results = branches.scores[np.arange(len(seats)), seats] / spread(deals)
    return np.where(np.isnan(values), results, values).astype(np.float32)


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
