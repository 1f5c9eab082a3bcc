"""An action is a pass, or a choice of slots in the hand as sorted low to high."""

from collections.abc import Iterable
from itertools import combinations
from numbers import Integral
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.moves import PASS, Move, MoveLike
from pusoydos.rules.view import View

ACTIONS: tuple[tuple[int, ...], ...] = tuple(
    slots
    for size in (0, 1, 2, 3, 5)
    for slots in combinations(range(HAND_SIZE), size)
    # The cards of one rank lie within four slots.
    if size not in (2, 3) or slots[-1] - slots[0] < 4
)
"""The slots of each action."""
_NUMBERS = {slots: action for action, slots in enumerate(ACTIONS)}


def _actions(view: View, moves: Iterable[Move]) -> list[int]:
    slot = {card: index for index, card in enumerate(view.hand)}
    return [_NUMBERS[tuple([slot[card] for card in move.cards])] for move in moves]


def action_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[_actions(view, view.legal_moves())] = 1
    return mask


def action_of(view: View, move: MoveLike) -> int:
    """The action that makes a move. Raises `IllegalMove` if the rules refuse it."""
    return _actions(view, [view.check(move)])[0]


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that an action makes. Raises `IllegalMove` if the rules refuse it."""
    number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
    if not isinstance(number, Integral) or not 0 <= int(number) < len(ACTIONS):
        raise ValueError(
            f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r:.40}"
        )
    slots, hand = ACTIONS[int(number)], view.hand
    if slots and slots[-1] >= len(hand):
        cause = f"action {number} needs slot {slots[-1]}, and the hand has {len(hand)} cards"
        raise IllegalMove(Refusal.DEAL_OVER if view.is_over else Refusal.NOT_IN_HAND, cause)
    return view.check([hand[slot] for slot in slots] or PASS)
