"""A quick measure of progress: the policy's best moves, one against scripted opponents."""

import numpy as np
import torch

from pusoydos.rules.options import Rules
from pusoydos.sim.batch import Stepper, shuffled
from pusoydos.training.acting import move_scores
from pusoydos.training.lineups import seat_opponents
from pusoydos.training.networks import Policy

_SEED = 2**62
"""Always the same deals, and above every seed that training draws."""


@torch.no_grad()
def stakes_against(policy: Policy, rules: Rules, opponent: int, count: int) -> float:
    """The policy's mean stakes a deal."""
    policy.eval()
    deals = shuffled([rules], np.zeros(count, np.int64), _SEED)
    seats = seat_opponents(deals, np.full(count, opponent))
    stepper = Stepper(deals)
    while not stepper.is_over:
        scores, _ = move_scores(policy, stepper.decisions)
        stepper.step(stepper.decisions.best(scores.numpy()))
    return float(stepper.scores[np.arange(count), seats].mean())
