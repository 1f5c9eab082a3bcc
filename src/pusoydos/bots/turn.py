"""What a bot has to choose from."""

from pusoydos.rules.moves import Move
from pusoydos.rules.view import View


def choices(view: View) -> list[Move]:
    """The view's legal moves. Raises `ValueError` if its seat has no move to make."""
    if moves := view.legal_moves():
        return moves
    cause = "the deal is over" if view.is_over else f"seat {view.turn} is on turn"
    raise ValueError(f"seat {view.seat} has no move to choose: {cause}")
