"""An action is a pass, or a choice of slots in the hand as sorted low to high."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations
from numbers import Integral
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.moves import PASS, Move, MoveLike
from pusoydos.rules.options import Rules
from pusoydos.rules.position import OpenInformation
from pusoydos.rules.view import View

Slots = tuple[int, ...]


def _could_be_a_move(slots: Slots) -> bool:
    """The cards of one rank lie within four slots."""
    if len(slots) == 4:
        return _could_be_a_move(slots[:2]) and _could_be_a_move(slots[2:])
    return len(slots) not in (2, 3) or slots[-1] - slots[0] < 4


def _choices(cards: int, sizes: Iterable[int]) -> list[Slots]:
    every = (slots for size in sizes for slots in combinations(range(cards), size))
    return list(filter(_could_be_a_move, every))


ACTIONS: tuple[Slots, ...] = tuple(_choices(HAND_SIZE, (0, 1, 2, 3, 5)))
"""The slots of each action that all rules have."""


def most_cards(rules: Rules) -> int:
    """The largest hand that a shuffled deal can have, even for a moment."""
    return rules.hand_size + rules.deals_spare_card + rules.exchange


@cache
def _table(
    most: int, exchange: bool, sizes: tuple[int, ...]
) -> tuple[tuple[Slots, ...], Mapping[Slots, int]]:
    # The extra card of an exchange is only ever a single, given back.
    needed = [*_choices(most, [1]), *_choices(most - exchange, sorted(sizes))]
    actions = tuple(dict.fromkeys([*ACTIONS, *needed]))
    return actions, {slots: action for action, slots in enumerate(actions)}


def _table_for(rules: Rules) -> tuple[tuple[Slots, ...], Mapping[Slots, int]]:
    return _table(most_cards(rules), rules.exchange, rules.ranking.sizes)


def actions_for(rules: Rules) -> tuple[Slots, ...]:
    """The slots of each action under these rules: `ACTIONS`, and then any more that they need."""
    return _table_for(rules)[0]


def check_fit(deal: OpenInformation) -> None:
    """Refuse a constructed deal whose hands are larger than these rules deal."""
    most, counts = most_cards(deal.rules) - deal.rules.exchange, list(deal.counts)
    if deal.exchange and deal.is_exchanging:
        counts[deal.exchange.winner] -= 1
        counts[deal.exchange.loser] += 1
    if (largest := max(counts)) > most:
        raise ValueError(f"these rules have slots for {most} cards, and a hand holds {largest}")


def _actions(view: View, moves: Iterable[Move]) -> list[int]:
    check_fit(view)
    slot, numbers = {card: index for index, card in enumerate(view.hand)}, _table_for(view.rules)[1]
    return [numbers[tuple([slot[card] for card in move.cards])] for move in moves]


def action_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(len(actions_for(view.rules)), np.int8)
    mask[_actions(view, view.legal_moves())] = 1
    return mask


def action_of(view: View, move: MoveLike) -> int:
    """The action that makes a move. Raises `IllegalMove` if the rules refuse it."""
    return _actions(view, [view.check(move)])[0]


def number_of(rules: Rules, action: SupportsIndex) -> int:
    """An action as a plain number. Raises `ValueError` if these rules have no such action."""
    count = len(actions_for(rules))
    number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
    if not isinstance(number, Integral) or not 0 <= int(number) < count:
        raise ValueError(f"an action is a whole number from 0 to {count - 1}, not {action!r:.40}")
    return int(number)


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that an action makes. Raises `IllegalMove` if the rules refuse it."""
    number = number_of(view.rules, action)
    slots, hand = actions_for(view.rules)[number], view.hand
    if slots and slots[-1] >= len(hand):
        cause = f"action {number} needs slot {slots[-1]}, and the hand has {len(hand)} cards"
        raise IllegalMove(Refusal.DEAL_OVER if view.is_over else Refusal.NOT_IN_HAND, cause)
    return view.check([hand[slot] for slot in slots] or PASS)
