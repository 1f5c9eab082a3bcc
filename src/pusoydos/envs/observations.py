"""What a seat knows, as zeros and ones. It is made from a `View`, so it holds no hidden card."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from pusoydos.envs.actions import action_mask
from pusoydos.rules.cards import DECK, RANKS, SUITS
from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.moves import Kind
from pusoydos.rules.ranking import bits
from pusoydos.rules.view import View

Observation = dict[str, NDArray[np.int8]]

_SEATS, _KINDS = 4, tuple(Kind)[:8]
_SIZES = {
    "hand": len(DECK),
    "slot_ranks": HAND_SIZE * len(RANKS),
    "slot_suits": HAND_SIZE * len(SUITS),
    "unseen": len(DECK),
    "to_beat": len(DECK),
    "to_beat_kind": len(_KINDS),
    "to_beat_by": _SEATS,
    "turn": _SEATS,
    "passed": _SEATS,
    "counts": _SEATS * (HAND_SIZE + 1),
    "played": _SEATS * len(DECK),
}
SIZE = sum(_SIZES.values())
FIELDS: Mapping[str, slice] = MappingProxyType(
    {
        name: slice(end - size, end)
        for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
    }
)
"""Where each part lies in the observation."""


def _ones(view: View, own_seat: int) -> dict[str, list[int]]:
    """The places of the ones within each field."""
    players, ranking, to_beat = view.rules.players, view.rules.ranking, view.to_beat
    after = [(seat - own_seat) % players for seat in range(players)]
    hand = bits(ranking.mask(view.hand))
    played = [0] * players
    for seat, move, _ in view.history:
        played[after[seat]] |= move.mask
    return {
        "hand": hand,
        "slot_ranks": [slot * len(RANKS) + card // len(SUITS) for slot, card in enumerate(hand)],
        "slot_suits": [slot * len(SUITS) + card % len(SUITS) for slot, card in enumerate(hand)],
        "unseen": bits(ranking.mask(view.unseen)),
        "to_beat": bits(to_beat.mask) if to_beat else [],
        "to_beat_kind": [_KINDS.index(to_beat.kind)] if to_beat else [],
        "to_beat_by": [] if view.to_beat_by is None else [after[view.to_beat_by]],
        "turn": [] if view.is_over else [after[view.turn]],
        "passed": [after[seat] for seat in view.passed],
        "counts": [after[seat] * (HAND_SIZE + 1) + count for seat, count in enumerate(view.counts)],
        "played": bits(sum(cards << row * len(DECK) for row, cards in enumerate(played))),
    }


def observe(view: View) -> Observation:
    """The observation and action mask that the environment gives this view's seat."""
    if view.seat is None:
        raise ValueError("an observation is of a seat's view, not an onlooker's")
    vector = np.zeros(SIZE, np.int8)
    fields = _ones(view, view.seat).items()
    vector[[FIELDS[name].start + place for name, places in fields for place in places]] = 1
    return {"observation": vector, "action_mask": action_mask(view)}
