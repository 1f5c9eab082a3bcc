"""The policy network, in NumPy alone."""

from functools import cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from pusoydos.bots.master.weights import Layer, Weights
from pusoydos.sim.batch import Decisions

Floats = NDArray[np.float32]

# The limit on BLAS's threads is the whole process's, so only one thread may set it at a time.
_LIMITING = Lock()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _apply(layer: Layer, rows: Floats) -> Floats:
    result = rows @ layer.weight
    result += layer.bias
    return result


def _rectified(rows: Floats) -> Floats:
    return np.maximum(rows, np.float32(0), out=rows)


def move_scores(weights: Weights, decisions: Decisions) -> Floats:
    """A score for each move. Within a decision, the policy's chances are their softmax."""
    # On matrices this small, further threads would only spin, on cores that the site needs.
    with _LIMITING, _blas().limit(limits=1):
        trunk = _rectified(_apply(weights.position, decisions.positions.astype(np.float32)))
        for block in weights.blocks:
            trunk += _rectified(_apply(block, trunk))
        context = _apply(weights.context, trunk) + weights.move.bias
        moves = decisions.moves.astype(np.float32) @ weights.move.weight
        moves += context.repeat(decisions.counts, axis=0)
        judged = _rectified(_apply(weights.judge, _rectified(moves)))
        return _apply(weights.score, judged)[:, 0]
