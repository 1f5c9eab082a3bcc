"""Playing deals with the policy, and working out how much better than expected each move did."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pusoydos.sim.batch import Decisions, Stepper, oracle_rows
from pusoydos.sim.records import Ints
from pusoydos.sim.stepping import LEARNER, Deals
from pusoydos.sim.threats import UNIT
from pusoydos.training.lineups import spread
from pusoydos.training.networks import FLAGGED_OPPONENTS, Networks, Policy, Ragged, log_softmax

Floats = NDArray[np.float32]

_ASKED = 0.03
"""The share of the understudy's positions that are put to `hard`, which takes 12 times as long."""
_UNDERSTUDY_TEMPERATURE = 0.4
"""Makes it as strong as `hard`. Its best moves are stronger, and its plain chances far weaker."""


def _moves_of(counts: Ints, rows: Ints) -> Ints:
    """Where the moves of some decisions are, among the moves of all."""
    own = counts[rows]
    shifts = (counts.cumsum() - counts)[rows] - (own.cumsum() - own)
    places: Ints = np.arange(own.sum()) + shifts.repeat(own)
    return places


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
        moves = self.moves.take(_moves_of(self.counts, rows), axis=0)
        return Experience._make([*(column.take(rows, axis=0) for column in self[:-1]), moves])


class Played(NamedTuple):
    experience: Experience
    questions: Deals
    """Some positions in which the understudy had a choice."""


def _columns(parts: list[Any]) -> list[NDArray[Any]]:
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def joined(lots: list[Played]) -> Played:
    experiences, questions = map(list, zip(*lots, strict=True))
    return Played(Experience._make(_columns(experiences)), Deals._make(_columns(questions)))


def move_scores(policy: Policy, decisions: Decisions) -> tuple[Tensor, Ragged]:
    ragged = Ragged.of(decisions.counts)
    return policy(policy.read(decisions.positions), decisions.moves, ragged), ragged


def _part(decisions: Decisions, rows: Ints) -> Decisions:
    if len(rows) == len(decisions.deals):
        return decisions
    counts = decisions.counts
    places = _moves_of(counts, rows)
    return Decisions(
        deals=decisions.deals[rows],
        seats=decisions.seats[rows],
        positions=decisions.positions.take(rows, axis=0),
        starts=np.concatenate(([0], counts[rows].cumsum())),
        moves=decisions.moves.take(places, axis=0),
        cards=decisions.cards[places],
    )


def _draw(
    policy: Policy, decisions: Decisions, rng: np.random.Generator, temperature: float = 1
) -> tuple[Ints, Floats]:
    """A move for each decision, and the log of its chance."""
    scores, ragged = move_scores(policy, decisions)
    log_chances = log_softmax(scores / temperature, ragged).numpy()
    choices = decisions.best(log_chances + rng.gumbel(size=len(log_chances)))
    return choices, log_chances[decisions.starts[:-1] + choices]


def _critic_rows(deals: Deals, decisions: Decisions) -> NDArray[np.uint8]:
    next_seats = (decisions.seats + 1) % deals.rules["players"][decisions.deals]
    opponents = deals.players[decisions.deals, next_seats]
    flags = (opponents[:, None] == FLAGGED_OPPONENTS) * np.uint8(UNIT)
    return np.hstack([oracle_rows(deals, decisions.deals), flags])


@torch.no_grad()
def play(networks: Networks, deals: Deals, trace: float, rng: np.random.Generator) -> Played:
    """Play the deals to the end, drawing each move from the policy or from the understudy."""
    stepper = Stepper(deals)
    steps: list[tuple[NDArray[Any], ...]] = []
    judged: list[tuple[Decisions, Floats]] = []
    questions = [[column[:0] for column in deals]]
    while not stepper.is_over:
        waiting = stepper.decisions
        learns = deals.players[waiting.deals, waiting.seats] == LEARNER
        choices = np.empty(len(learns), np.int64)
        if learns.any():
            own = _part(waiting, np.flatnonzero(learns))
            oracles = _critic_rows(deals, own)
            drawn, log_chances = _draw(networks.policy, own, rng)
            steps.append((own.positions, oracles, own.counts, drawn, log_chances, own.moves))
            judged.append((own, networks.critic(oracles).numpy()))
            choices[learns] = drawn
        if not learns.all():
            others = _part(waiting, np.flatnonzero(~learns))
            choices[~learns], _ = _draw(networks.understudy, others, rng, _UNDERSTUDY_TEMPERATURE)
            asked = others.deals[rng.random(len(others.deals)) < _ASKED]
            questions.append([column[asked] for column in deals])
        stepper.step(choices)

    # Going backwards, `ahead` is each seat's blend of later estimates and the final result.
    ahead = (stepper.scores / spread(deals)[:, None]).astype(np.float32)
    returns, advantages = [], []
    for decisions, values in reversed(judged):
        returns.append(ahead[decisions.deals, decisions.seats])
        advantages.append(returns[-1] - values)
        ahead[decisions.deals, decisions.seats] = values + trace * advantages[-1]
    *columns, moves = _columns(steps)
    columns += [np.concatenate(advantages[::-1]), np.concatenate(returns[::-1])]
    return Played(Experience._make([*columns, moves]), Deals._make(_columns(questions)))
