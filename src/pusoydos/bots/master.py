"""The strongest level: a network trained by self-play, which never misses a sure way out."""

import os

from pusoydos.bots import master_weights
from pusoydos.bots.master_judgement import move_chances
from pusoydos.bots.turn import choices
from pusoydos.bots.way_out import sure_way_out
from pusoydos.rules.moves import Move
from pusoydos.rules.view import View

__all__ = ["MasterBot"]


class MasterBot:
    """`weights` is a file from `pusoydos train`; by default, the one shipped in the package."""

    def __init__(
        self, seed: int | None = None, weights: str | os.PathLike[str] | None = None
    ) -> None:
        """Every level takes a seed; this one leaves nothing to chance."""
        self._weights = (
            master_weights.shipped() if weights is None else master_weights.load(weights)
        )

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        if run := sure_way_out(view):
            return run[0]
        chances = move_chances(view, self._weights)
        return max(moves, key=chances.__getitem__)
