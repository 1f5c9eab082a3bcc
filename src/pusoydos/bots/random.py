"""The floor that every other bot is measured from."""

from random import Random

from pusoydos.bots.turn import choices
from pusoydos.rules.moves import Move
from pusoydos.rules.view import View


class RandomBot:
    """Picks uniformly among the legal moves, a pass included."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(seed)

    def choose(self, view: View) -> Move:
        return self._rng.choice(choices(view))
