"""What the network makes of a view: how it rates each move, and how each turns out in play."""

import threading
from collections.abc import Sequence

import numpy as np

from pusoydos.bots.master.packing import shipped_network
from pusoydos.bots.turn import choices
from pusoydos.rules.moves import Move
from pusoydos.rules.view import View
from pusoydos.sim.features.clues import Clues, clues_of_view
from pusoydos.sim.kernel.chance import MAX_SEED
from pusoydos.sim.kernel.hidden import state_of_view
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import RuleSet, ruleset
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.master.choice import new_search
from pusoydos.sim.master.network import SCORE_UNIT, Network, score_moves
from pusoydos.sim.master.playouts import sample_stakes


class _Room(threading.local):
    """The kernel's working memory, about 1 MB. It runs without the GIL, so each thread has one."""

    def __init__(self) -> None:
        self.search = new_search()


ROOM = _Room()


def known(view: View) -> tuple[RuleSet, State, Clues]:
    """A view as the kernel takes it."""
    return ruleset(view.rules), state_of_view(view), clues_of_view(view)


def move_chances(view: View, network: Network | None = None) -> dict[Move, float]:
    """The policy's chance of each legal move, in the order of `view.legal_moves()`."""
    moves = choices(view)
    encoded = np.array([encode(move) for move in moves], np.int64)
    scores, signals = np.empty_like(encoded), ROOM.search.playouts.signals
    score_moves(*known(view), network or shipped_network(), encoded, scores, signals)
    odds = np.exp((scores - scores.max()) / SCORE_UNIT)
    return dict(zip(moves, (odds / odds.sum()).tolist(), strict=True))


def playouts(
    view: View, moves: Sequence[Move], samples: int, seed: int, *, first_sample: int = 0
) -> Ints:
    """The mover's stakes by move and sample, when the network plays every seat after that move.

    A sample is one redeal of the unseen cards, fixed by the seed and the sample's number. Every
    move meets the same ones, and `first_sample` carries on where an earlier call stopped.
    """
    encoded = np.array([encode(view.check(move)) for move in moves], np.int64)
    stakes = np.empty((len(moves), samples), np.int64)
    means = shipped_network(), ROOM.search.playouts
    sample_stakes(*known(view), *means, encoded, seed & MAX_SEED, first_sample, stakes)
    return stakes
