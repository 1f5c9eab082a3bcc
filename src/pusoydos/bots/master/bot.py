"""Choosing a move: the network's favourite, unless playouts overrule it in a close call."""

import os
from heapq import nlargest
from math import exp, log
from random import Random

from pusoydos.bots.master.judgement import move_chances
from pusoydos.bots.master.weights import load, shipped
from pusoydos.bots.turn import choices
from pusoydos.bots.way_out import sure_way_out
from pusoydos.rules.moves import Move
from pusoydos.rules.ranking import TWOS
from pusoydos.rules.view import View
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.simulate import playouts
from pusoydos.sim.spread import spread_of

_CLOSE = exp(-3)
"""A move is a close call if the policy gives it this share of the best move's chance."""
_MOST_CONTENDERS = 3
_REDEALS = 256
_PLAYOUT_WEIGHT = 13
"""What a lead of one spread in the playouts is worth, against the log of the policy's chance."""
_SHEDDING = exp(-2)
"""Weights of version 1 cannot see that twos cost double. When they do, the best way to play one
counts as having at least this share of the best move's chance."""


class MasterBot:
    """`weights` is a file from `pusoydos train`; by default, the one shipped in the package."""

    def __init__(
        self, seed: int | None = None, weights: str | os.PathLike[str] | None = None
    ) -> None:
        self._seed = Random(seed).getrandbits(63)
        self._weights = shipped() if weights is None else load(weights)

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        if run := sure_way_out(view, moves):
            return run[0]
        chances = move_chances(view, self._weights)
        if view.rules.twos_left and self._weights.features == 1 and not view.is_exchanging:
            for move in nlargest(1, (m for m in moves if m.mask & TWOS), key=chances.__getitem__):
                chances[move] = max(chances[move], max(chances.values()) * _SHEDDING)
        best = nlargest(_MOST_CONTENDERS, moves, key=chances.__getitem__)
        close = [move for move in best if chances[move] > chances[best[0]] * _CLOSE]
        if len(close) == 1:
            return close[0]
        # The playouts are the weaker judge, but their errors are not the network's.
        return max(close, key=lambda move: log(chances[move]) + self._second_opinion(view, move))

    def _second_opinion(self, view: View, move: Move) -> float:
        result = playouts(view, _REDEALS, self._seed, threads=1, move=move, policy="planned")
        spread = spread_of(ruleset(view.rules))
        return float(_PLAYOUT_WEIGHT * result.scores[:, view.turn].mean() / spread)
