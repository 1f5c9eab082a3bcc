"""Playing deals with the policy, and working out how much better than expected each move did."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from pusoydos.sim.batch import Stepper
from pusoydos.sim.kernel.structs import Bytes, Ints
from pusoydos.sim.stepping import LEARNER, Deals
from pusoydos.training import lookahead
from pusoydos.training.acting import (
    UNDERSTUDY_TEMPERATURE,
    Floats,
    copies,
    critic_rows,
    draw,
    moves_of,
    part,
)
from pusoydos.training.lineups import spread
from pusoydos.training.networks import Networks
from pusoydos.training.settings import Knobs

_ASKED = 0.03
"""The share of the understudy's positions that are put to `hard`, which takes 12 times as long."""


class Experience(NamedTuple):
    """What the policy studies. Five columns go by decision, and three list moves end to end."""

    positions: Bytes
    oracles: Bytes
    returns: Floats
    weights: Floats
    """How many decisions each stands for, counting those like it that were left out."""
    counts: Ints
    moves: Bytes
    log_chances: Floats
    advantages: Floats

    def select(self, rows: Ints) -> Experience:
        places = moves_of(self.counts, rows)
        by_decision = [column.take(rows, axis=0) for column in self[:5]]
        return Experience._make(by_decision + [column.take(places, axis=0) for column in self[5:]])


class Outcomes(NamedTuple):
    """What the critic studies: every decision of the policy's."""

    oracles: Bytes
    returns: Floats


class Played(NamedTuple):
    experience: Experience
    outcomes: Outcomes
    questions: Deals
    """Some positions in which the understudy had a choice."""


class _Turns(NamedTuple):
    """The policy's decisions at one step of the deals."""

    deals: Ints
    seats: Ints
    oracles: Bytes
    values: Floats
    weights: Floats
    """0 for a decision that is not studied."""


class _Studied(NamedTuple):
    positions: Bytes
    counts: Ints
    choices: Ints
    moves: Bytes
    log_chances: Floats


def _columns(parts: list[Any]) -> list[NDArray[Any]]:
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def joined(lots: list[Played]) -> Played:
    return Played._make(parts[0]._make(_columns(list(parts))) for parts in zip(*lots, strict=True))


def _study_weights(log_chances: Floats, rng: np.random.Generator) -> Floats:
    """A move's gradient shrinks with the doubt about it, so few of the certain ones are needed."""
    chances = np.clip(-8 * np.expm1(log_chances), 0.04, 1)
    weights: Floats = (rng.random(len(chances)) < chances) / chances
    return weights


def _backed_up(turns: list[_Turns], results: Floats, trace: float) -> Floats:
    """For each decision, a blend of its seat's later values and result."""
    ahead, returns = results.copy(), []
    for turn in reversed(turns):
        returns.append(ahead[turn.deals, turn.seats])
        ahead[turn.deals, turn.seats] = turn.values + trace * (returns[-1] - turn.values)
    return np.concatenate(returns[::-1])


def _values_ahead(turns: list[_Turns], results: Floats) -> Floats:
    """What the lookahead would make of each move that was made, from how its deal went on."""
    ahead, values = np.stack([results] * len(lookahead.BLEND)), []
    for turn in reversed(turns):
        own = ahead[:, turn.deals, turn.seats]
        values.append(lookahead.BLEND @ own)
        ahead[:, turn.deals, turn.seats] = turn.values, *own[:-1]
    return np.concatenate(values[::-1])


def _compared(
    networks: Networks, studied: _Studied, before: Deals, after: Floats, rng: np.random.Generator
) -> Floats:
    """Advantages from trying each likely move. `after` is the value of the one that was made."""
    counts, log_chances = studied.counts, studied.log_chances
    starts, owners = counts.cumsum() - counts, np.arange(len(counts)).repeat(counts)
    made = starts + studied.choices
    values = np.zeros(len(owners), np.float32)
    values[made] = after
    tried = np.setdiff1d(np.flatnonzero(lookahead.likely_moves(log_chances, counts)), made)
    if len(tried):
        branches, choices = copies(before, owners[tried]), tried - starts[owners[tried]]
        values[tried] = lookahead.values_after(networks, branches, choices, rng)
    return lookahead.advantages_of(values, log_chances, counts, made)


@torch.no_grad()
def play(networks: Networks, deals: Deals, knobs: Knobs, rng: np.random.Generator) -> Played:
    """Play the deals to the end, drawing each move from the policy or from the understudy."""
    stepper = Stepper(deals)
    turns, studies, places, questions = [], [], [], [copies(deals, np.arange(0))]
    while not stepper.is_over:
        waiting = stepper.decisions
        learns = deals.players[waiting.deals, waiting.seats] == LEARNER
        choices = np.empty(len(learns), np.int64)
        if learns.any():
            own = part(waiting, learns)
            drawn, log_chances = draw(networks.policy, own, rng)
            choices[learns] = drawn
            weights = _study_weights(log_chances[own.starts[:-1] + drawn], rng)
            oracles = critic_rows(deals, own.deals)
            values = networks.critic(oracles).numpy()
            turns.append(_Turns(own.deals, own.seats, oracles, values, weights))
            wanted = weights > 0
            kept, log_chances = part(own, wanted), log_chances[wanted.repeat(own.counts)]
            studies.append((kept.positions, kept.counts, drawn[wanted], kept.moves, log_chances))
            if knobs.looks_ahead:
                places.append(copies(deals, kept.deals))
        if not learns.all():
            others = part(waiting, ~learns)
            choices[~learns], _ = draw(networks.understudy, others, rng, UNDERSTUDY_TEMPERATURE)
            questions.append(copies(deals, others.deals[rng.random(len(others.deals)) < _ASKED]))
        stepper.step(choices)

    results = (stepper.scores / spread(deals)[:, None]).astype(np.float32)
    every, studied = _Turns._make(_columns(turns)), _Studied._make(_columns(studies))
    returns, rows = _backed_up(turns, results, knobs.trace), np.flatnonzero(every.weights)
    if knobs.looks_ahead:
        before, after = Deals._make(_columns(places)), _values_ahead(turns, results)[rows]
        advantages = _compared(networks, studied, before, after, rng)
    else:
        advantages = np.zeros_like(studied.log_chances)
        made = studied.counts.cumsum() - studied.counts + studied.choices
        advantages[made] = (returns - every.values)[rows]
    experience = Experience(
        positions=studied.positions,
        oracles=every.oracles[rows],
        returns=returns[rows],
        weights=every.weights[rows],
        counts=studied.counts,
        moves=studied.moves,
        log_chances=studied.log_chances,
        advantages=advantages,
    )
    return Played(experience, Outcomes(every.oracles, returns), Deals._make(_columns(questions)))
