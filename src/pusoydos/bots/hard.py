"""A sampling search: deal out the unseen cards many times, and play each candidate move on."""

from random import Random

from pusoydos.bots.turn import choices
from pusoydos.bots.way_out import sure_way_out
from pusoydos.rules.moves import PASS, Move
from pusoydos.rules.view import View
from pusoydos.sim.search.hard import best_cards

__all__ = ["HardBot"]

DEFAULT_EFFORT = 64
MAX_EFFORT = 1_000_000


class HardBot:
    """`effort` is how many times a move's search deals out the unseen cards."""

    def __init__(self, seed: int | None = None, effort: int = DEFAULT_EFFORT) -> None:
        if type(effort) is not int or not 1 <= effort <= MAX_EFFORT:
            raise ValueError(f"effort must be 1 to {MAX_EFFORT:,}, not {effort!r:.40}")
        self._rng = Random(seed)
        self._effort = effort

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        # Drawn even if unused, so that a sure way out changes no later search.
        seed = self._rng.getrandbits(63)
        if run := sure_way_out(view, moves):
            return run[0]
        cards = best_cards(view, seed, self._effort)
        return view.rules.ranking.play(cards) or PASS
