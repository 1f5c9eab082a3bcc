"""What the network makes of a view: how it rates each move, and how each turns out in play."""

from collections.abc import Sequence

import numpy as np

from pusoydos.bots.master.network import move_scores
from pusoydos.bots.master.weights import Weights, shipped
from pusoydos.bots.turn import choices
from pusoydos.rules.moves import Move
from pusoydos.rules.view import View
from pusoydos.sim import stepping
from pusoydos.sim.batch import Stepper
from pusoydos.sim.features.clues import CLUES, clues_of_view
from pusoydos.sim.kernel.chance import MAX_SEED, RNG
from pusoydos.sim.kernel.hidden import state_of_view
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import RULESET, ruleset
from pusoydos.sim.kernel.state import MAX_SEATS, STATE
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.stepping import LEARNER, Deals

_PLAYOUTS_AT_ONCE = 512
"""Enough to spread the cost of a step, and few enough to stay in the processor's cache."""


def _copies(view: View, count: int) -> Deals:
    return Deals(
        np.array([ruleset(view.rules)], RULESET).repeat(count),
        np.array([state_of_view(view)], STATE).repeat(count),
        np.array([clues_of_view(view)], CLUES).repeat(count),
        np.full((count, MAX_SEATS), LEARNER, np.int64),
    )


def move_chances(view: View, weights: Weights | None = None) -> dict[Move, float]:
    """The policy's chance of each legal move, in the order of `view.legal_moves()`."""
    moves = choices(view)
    if len(moves) == 1:
        return {moves[0]: 1.0}
    weights = weights or shipped()
    decisions = Stepper(_copies(view, 1), weights.features).decisions
    scores = move_scores(weights, decisions).astype(np.float64)
    odds = np.exp(scores - scores.max())
    by_cards = dict(zip(decisions.cards.tolist(), (odds / odds.sum()).tolist(), strict=True))
    return {move: by_cards[move.mask] for move in moves}


def playouts(
    view: View, moves: Sequence[Move], samples: int, seed: int, *, first_sample: int = 0
) -> Ints:
    """The mover's stakes by move and sample, when the network plays every seat after that move.

    A sample is one redeal of the unseen cards, fixed by the seed and the sample's number. Every
    move meets the same ones, and `first_sample` carries on where an earlier call stopped.
    """
    encoded = np.array([encode(view.check(move)) for move in moves], np.int64)
    stakes = np.empty((samples, len(moves)), np.int64)
    at_once = max(_PLAYOUTS_AT_ONCE // max(len(moves), 1), 1)
    for first in range(0, samples if moves else 0, at_once):
        part = stakes[first : first + at_once]
        deals = _copies(view, part.size)
        rng = np.zeros(1, RNG)[0]
        stepping.branch(deals, encoded, rng, seed & MAX_SEED, first_sample + first)
        stepper = Stepper(deals, shipped().features)
        while not stepper.is_over:
            decisions = stepper.decisions
            stepper.step(decisions.best(move_scores(shipped(), decisions)))
        part[:] = stepper.scores[:, view.turn].reshape(part.shape)
    return stakes.T
