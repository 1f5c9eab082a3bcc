"""What a seat knows, as zeros and ones. It is made from a `View`, so it holds no hidden card."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from pusoydos.envs.actions import action_mask, most_cards
from pusoydos.rules.cards import DECK, RANKS, SUITS
from pusoydos.rules.moves import Kind
from pusoydos.rules.options import Rules
from pusoydos.rules.ranking import bits
from pusoydos.rules.view import View

Observation = dict[str, NDArray[np.int8]]

_SEATS, _KINDS = 4, tuple(Kind)
_FOUR_CARD_KINDS = (Kind.TWO_PAIR, Kind.BARE_FOUR)


@lru_cache(maxsize=256)
def fields_for(rules: Rules) -> Mapping[str, slice]:
    """Where each part lies in the observation under these rules."""
    slots = most_cards(rules)
    sizes = {
        "hand": len(DECK),
        "slot_ranks": slots * len(RANKS),
        "slot_suits": slots * len(SUITS),
        "unseen": len(DECK),
        "to_beat": len(DECK),
        "to_beat_kind": len(_KINDS) - (0 if rules.fours else len(_FOUR_CARD_KINDS)),
        "to_beat_by": _SEATS,
        "turn": _SEATS,
        "passed": _SEATS,
        "counts": _SEATS * (slots + 1),
        "played": _SEATS * len(DECK),
    }
    if rules.exchange:
        sizes |= {"loser": _SEATS, "winner": _SEATS, "given": len(DECK), "returned": len(DECK)}
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})


FIELDS = fields_for(Rules())
"""The same under any rules of 13 cards, with no exchange and no four-card plays."""


def observation_size(rules: Rules) -> int:
    return max(int(field.stop) for field in fields_for(rules).values())


def _ones(view: View, own_seat: int) -> dict[str, list[int]]:
    """The places of the ones within each field."""
    players, ranking, to_beat = view.rules.players, view.rules.ranking, view.to_beat
    after = [(seat - own_seat) % players for seat in range(players)]
    hand = bits(ranking.mask(view.hand))
    played = [0] * players
    for seat, move, _ in view.trick_history:
        played[after[seat]] |= move.mask
    row = most_cards(view.rules) + 1
    ones = {
        "hand": hand,
        "slot_ranks": [slot * len(RANKS) + card // len(SUITS) for slot, card in enumerate(hand)],
        "slot_suits": [slot * len(SUITS) + card % len(SUITS) for slot, card in enumerate(hand)],
        "unseen": bits(ranking.mask(view.unseen)),
        "to_beat": bits(to_beat.mask) if to_beat else [],
        "to_beat_kind": [_KINDS.index(to_beat.kind)] if to_beat else [],
        "to_beat_by": [] if view.to_beat_by is None else [after[view.to_beat_by]],
        "turn": [] if view.is_over else [after[view.turn]],
        "passed": [after[seat] for seat in view.passed],
        "counts": [after[seat] * row + count for seat, count in enumerate(view.counts)],
        "played": bits(sum(cards << seat * len(DECK) for seat, cards in enumerate(played))),
    }
    if view.exchange:
        loser, winner, given, returned = view.exchange
        ones |= {
            "loser": [after[loser]],
            "winner": [after[winner]],
            "given": bits(ranking.mask([given])),
            "returned": bits(ranking.mask([returned] if returned else [])),
        }
    return ones


def observe(view: View) -> Observation:
    """The observation and action mask that the environment gives this view's seat."""
    if view.seat is None:
        raise ValueError("an observation is of a seat's view, not an onlooker's")
    mask, vector = action_mask(view), np.zeros(observation_size(view.rules), np.int8)
    fields, ones = fields_for(view.rules), _ones(view, view.seat).items()
    vector[[fields[name].start + place for name, places in ones for place in places]] = 1
    return {"observation": vector, "action_mask": mask}
