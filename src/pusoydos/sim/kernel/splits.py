"""The ways to split a hand into plays.

A split sets aside up to three five-card hands, since no hand has room for a fourth, and plays the
rest by rank. The planner, `hard` and the features each put their own price on a split.
"""

from typing import Annotated

import numpy as np

from pusoydos.sim.kernel.bits import lowest, pick, popcount, ranks_of, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.listing import MAX_MOVES, list_fives
from pusoydos.sim.kernel.plays import PASS, cards_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.structs import Ints, layout

MAX_FIVES = 64
"""Five-card hands enough for a search. A long suit holds hundreds that differ only in filler."""
_MAX_SPLITS = 1 + MAX_FIVES + MAX_FIVES**2 // 4
"""Room for every split of up to 14 cards from `MAX_FIVES` fives: while no three are disjoint, that
bounds the disjoint pairs (Mantel's theorem). With more of either, the list may be cut short."""
_BySplit = Annotated[list[int], _MAX_SPLITS]


class Splits:
    """Split 0 sets nothing aside, split `n` up to `five_count` sets aside `fives[n]`, and the
    others two or three fives."""

    five_count: int
    fives: Annotated[Ints, MAX_MOVES]
    """Counted from 1; `fives[0]` is a pass, which stands for none."""
    count: int
    aside: _BySplit
    """The cards of the split's fives."""
    first: _BySplit
    second: _BySplit
    third: _BySplit
    """Where its fives are in `fives`."""


SPLITS = layout(Splits)


def new_splits() -> Splits:
    splits: Splits = np.zeros(1, SPLITS)[0]
    return splits


@inlined
def _add(splits: Splits, aside: int, first: int, second: int, third: int) -> None:
    index = splits.count
    if index < _MAX_SPLITS:
        splits.aside[index] = aside
        splits.first[index], splits.second[index], splits.third[index] = first, second, third
        splits.count = index + 1


@inlined
def _add_with_earlier(splits: Splits, first: int, has_room_for_three: bool) -> None:
    one = splits.aside[first]
    for second in range(1, first):
        if not one & splits.aside[second]:
            two = one | splits.aside[second]
            _add(splits, two, first, second, 0)
            for third in range(1, second if has_room_for_three else 0):
                if not two & splits.aside[third]:
                    _add(splits, two | splits.aside[third], first, second, third)


@primitive
def list_splits(rules: RuleSet, hand: int, splits: Splits, most: int, evenly: bool) -> None:
    """Find the splits, from at most so many of the fives: taken evenly, or else the first."""
    fives = splits.fives
    found = list_fives(rules, hand, fives, 1) - 1
    step = found // most + 1 if evenly and found >= most else 1
    fives[0] = PASS
    splits.count = 0
    _add(splits, 0, 0, 0, 0)
    kept, index = 0, 1
    while index <= found and kept < min(most, _MAX_SPLITS - 1):
        kept += 1
        fives[kept] = fives[index]
        _add(splits, cards_of(fives[kept]), kept, 0, 0)
        index += step
    splits.five_count = kept
    if popcount(hand) >= 10:
        for first in range(2, kept + 1):
            if splits.count < _MAX_SPLITS:
                _add_with_earlier(splits, first, popcount(hand) >= 15)


@inlined
def lowest_group(rules: RuleSet, cards: int) -> int:
    """The cards of the lowest rank, or their lowest pair if they are too many for a group."""
    rank = whole_rank(lowest(cards))
    if not rules.triples:
        return pick(0b11, cards & rank)
    return rank & rank >> 2 if cards & rank == rank else cards & rank


@inlined
def plays_by_rank(rules: RuleSet, cards: int) -> int:
    """How many plays these cards need without a five-card hand."""
    # A rank is one group, or a pair and another group if it has too many cards.
    groups = popcount(ranks_of(cards)) + popcount(ranks_with(cards, 3 + rules.triples))
    if not rules.fours:
        return groups
    fours = popcount(ranks_with(cards, 4))
    triples = popcount(ranks_with(cards, 3)) - fours if rules.triples else 0
    return groups - (popcount(ranks_with(cards, 2)) + fours - triples) // 2


@inlined
def plays_in(rules: RuleSet, splits: Splits, split: int, cards: int) -> int:
    """How many plays a split makes of these cards, which include its fives."""
    return popcount(splits.aside[split]) // 5 + plays_by_rank(rules, cards & ~splits.aside[split])


@primitive
def fewest_plays(rules: RuleSet, splits: Splits, cards: int) -> int:
    """The fewest plays that empty the hand whose splits these are, or any part of it."""
    fewest = plays_by_rank(rules, cards)
    for split in range(1, splits.count):
        if not splits.aside[split] & ~cards:
            fewest = min(fewest, plays_in(rules, splits, split, cards))
    return fewest
