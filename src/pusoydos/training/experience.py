"""Playing deals with the policy, and working out how much better than expected each move did."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pusoydos.sim.batch import Decisions, Stepper
from pusoydos.sim.records import Ints
from pusoydos.sim.stepping import EASY, PLANNER, Deals
from pusoydos.sim.threats import UNIT
from pusoydos.training.lineups import spread
from pusoydos.training.networks import Critic, Policy, Ragged, log_softmax

Floats = NDArray[np.float32]


class Experience(NamedTuple):
    """One entry for each decision, but for `moves`, which lists their moves end to end."""

    positions: NDArray[np.uint8]
    oracles: NDArray[np.uint8]
    counts: Ints
    choices: Ints
    log_chances: Floats
    advantages: Floats
    returns: Floats
    moves: NDArray[np.uint8]

    def select(self, rows: Ints) -> Experience:
        counts = self.counts[rows]
        shifts = (self.counts.cumsum() - self.counts)[rows] - (counts.cumsum() - counts)
        moves = self.moves.take(np.arange(counts.sum()) + shifts.repeat(counts), axis=0)
        return Experience._make([*(column.take(rows, axis=0) for column in self[:-1]), moves])


def move_scores(policy: Policy, decisions: Decisions) -> tuple[Tensor, Ragged]:
    ragged = Ragged.of(decisions.counts)
    return policy(policy.read(decisions.positions), decisions.moves, ragged), ragged


def _critic_rows(stepper: Stepper, deals: Deals) -> NDArray[np.uint8]:
    decisions = stepper.decisions
    next_seats = (decisions.seats + 1) % deals.rules["players"][decisions.deals]
    opponents = deals.players[decisions.deals, next_seats]
    flags = (opponents[:, None] == (EASY, PLANNER)) * np.uint8(UNIT)
    return np.hstack([stepper.oracle(), flags])


@torch.no_grad()
def play(
    policy: Policy, critic: Critic, deals: Deals, trace: float, rng: np.random.Generator
) -> Experience:
    """Play the deals to the end, drawing each move from the policy."""
    policy.eval()
    critic.eval()
    stepper = Stepper(deals)
    steps: list[tuple[NDArray[Any], ...]] = []
    judged: list[tuple[Decisions, Floats]] = []
    while not stepper.is_over:
        decisions, oracles = stepper.decisions, _critic_rows(stepper, deals)
        log_chances = log_softmax(*move_scores(policy, decisions)).numpy()
        choices = decisions.best(log_chances + rng.gumbel(size=len(log_chances)))
        chosen = log_chances[decisions.starts[:-1] + choices]
        steps.append(
            (decisions.positions, oracles, decisions.counts, choices, chosen, decisions.moves)
        )
        judged.append((decisions, critic(oracles).numpy()))
        stepper.step(choices)

    # Going backwards, `ahead` is each seat's blend of later estimates and the final result.
    ahead = (stepper.scores / spread(deals)[:, None]).astype(np.float32)
    returns, advantages = [], []
    for decisions, values in reversed(judged):
        returns.append(ahead[decisions.deals, decisions.seats])
        advantages.append(returns[-1] - values)
        ahead[decisions.deals, decisions.seats] = values + trace * advantages[-1]
    *columns, moves = map(np.concatenate, zip(*steps, strict=True))
    columns += [np.concatenate(advantages[::-1]), np.concatenate(returns[::-1])]
    return Experience._make([*columns, moves])
