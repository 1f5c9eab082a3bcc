"""The bot itself, which hands each view to the kernel."""

import os
from random import Random

from pusoydos.bots.master.judgement import ROOM, known, move_chances
from pusoydos.bots.master.packing import pack, shipped_network, shipped_reader
from pusoydos.bots.master.weights import load
from pusoydos.bots.turn import choices
from pusoydos.rules.moves import PASS, Move
from pusoydos.rules.view import View
from pusoydos.sim.master.choice import best_move

DEFAULT_EFFORT, MAX_EFFORT = 28, 10_000


class MasterBot:
    """`weights` is a file from `pusoydos train`; by default, the one shipped in the package.

    `effort` scales a move's playouts. It is a count, so a seed gives the same moves on any machine.
    """

    def __init__(
        self,
        seed: int | None = None,
        weights: str | os.PathLike[str] | None = None,
        effort: int = DEFAULT_EFFORT,
    ) -> None:
        if type(effort) is not int or not 0 <= effort <= MAX_EFFORT:
            raise ValueError(f"effort must be 0 to {MAX_EFFORT:,}, not {effort!r:.40}")
        self._seed = Random(seed).getrandbits(63)
        self._network = shipped_network() if weights is None else pack(load(weights))
        self._reader, self._effort = shipped_reader(), effort

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        networks = self._network, self._reader
        cards = best_move(*known(view), *networks, ROOM.search, self._seed, self._effort)
        return view.rules.ranking.play(cards) or PASS

    def chances(self, view: View) -> dict[Move, float]:
        """The policy's chance of each legal move, before any search. They add up to 1."""
        return move_chances(view, self._network)
