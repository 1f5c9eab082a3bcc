"""The fixed baseline. Published figures are measured against it, so its moves never change."""

from pusoydos.bots.turn import choices
from pusoydos.rules.moves import PASS, Move, Play
from pusoydos.rules.view import View


class EasyBot:
    """Plays the most cards, then the weakest, then the lowest, and passes only when it must."""

    def __init__(self, seed: int | None = None) -> None:
        """Every level takes a seed; this one leaves nothing to chance."""

    def choose(self, view: View) -> Move:
        plays = [move for move in choices(view) if isinstance(move, Play)]
        if not plays:
            return PASS
        return min(plays, key=lambda play: (-len(play.cards), play.strength, play.mask))
