"""A view as the network is shown it."""

import numpy as np

from pusoydos.bots.master.judgement import known
from pusoydos.sim.batch import Stepper
from pusoydos.sim.kernel.state import MAX_SEATS
from pusoydos.sim.stepping import LEARNER, Deals


def decision_of(view):
    columns = (np.array([part], part.dtype) for part in known(view))
    return Stepper(Deals(*columns, np.full((1, MAX_SEATS), LEARNER))).decisions


def exact_scores(weights, decisions):
    """The policy's score for each move, with weights that are not rounded."""

    def through(layer, rows):
        return rows @ layer.weight + layer.bias

    trunk = through(weights.position, decisions.positions).clip(0)
    for block in weights.blocks:
        trunk += through(block, trunk).clip(0)
    context = through(weights.context, trunk).repeat(decisions.counts, axis=0)
    moves = (through(weights.move, decisions.moves) + context).clip(0)
    return through(weights.score, through(weights.judge, moves).clip(0))[:, 0]
