"""The ways to split a hand into plays.

A split sets aside up to two five-card hands, since thirteen cards have no room for a third, and
plays the rest by rank. The planner, `hard` and the features each put their own price on a split.
"""

from typing import Annotated

import numpy as np

from pusoydos.sim.kernel.bits import lowest, popcount, ranks_of, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.listing import MAX_MOVES, list_fives
from pusoydos.sim.kernel.plays import PASS, cards_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.structs import Ints, layout

MAX_FIVES = 64
"""Five-card hands enough for a search. A long suit holds hundreds that differ only in filler."""
_MAX_SPLITS = 1 + MAX_FIVES + MAX_FIVES**2 // 4
"""Room for every split from `MAX_FIVES` fives: while no three are disjoint, that bounds the
disjoint pairs (Mantel's theorem). With more fives, the list may be cut short."""
_BySplit = Annotated[list[int], _MAX_SPLITS]


class Splits:
    """Split 0 sets nothing aside, split `n` up to `five_count` sets aside `fives[n]`, and the
    others two fives."""

    five_count: int
    fives: Annotated[Ints, MAX_MOVES]
    """Counted from 1; `fives[0]` is a pass, which stands for none."""
    count: int
    aside: _BySplit
    """The cards of the split's fives."""
    first: _BySplit
    second: _BySplit
    """Where its fives are in `fives`."""


SPLITS = layout(Splits)


def new_splits() -> Splits:
    splits: Splits = np.zeros(1, SPLITS)[0]
    return splits


@primitive
def _add(splits: Splits, first: int, second: int) -> None:
    index = splits.count
    if index < _MAX_SPLITS:
        splits.aside[index] = cards_of(splits.fives[first] | splits.fives[second])
        splits.first[index], splits.second[index] = first, second
        splits.count = index + 1


@primitive
def list_splits(rules: RuleSet, hand: int, splits: Splits, most: int, evenly: bool) -> None:
    """Find the splits, from at most so many of the fives: taken evenly, or else the first."""
    fives = splits.fives
    found = list_fives(rules, hand, fives, 1) - 1
    step = found // most + 1 if evenly and found >= most else 1
    fives[0] = PASS
    splits.count = 0
    _add(splits, 0, 0)
    kept, index = 0, 1
    while index <= found and kept < most:
        kept += 1
        fives[kept] = fives[index]
        _add(splits, kept, 0)
        index += step
    splits.five_count = kept
    if popcount(hand) >= 10:
        for first in range(2, kept + 1):
            for second in range(1, first):
                if not splits.aside[first] & splits.aside[second]:
                    _add(splits, first, second)


@primitive
def lowest_group(cards: int) -> int:
    """The first play by rank: the cards of the lowest, or its lower pair if all four are there."""
    rank = whole_rank(lowest(cards))
    return rank & rank >> 2 if cards & rank == rank else cards & rank


@primitive
def plays_by_rank(cards: int) -> int:
    # Each rank goes in one play, but four of a rank need two.
    return popcount(ranks_of(cards)) + popcount(ranks_with(cards, 4))


@primitive
def plays_in(splits: Splits, split: int, cards: int) -> int:
    """How many plays a split makes of these cards, which include its fives."""
    fives = (splits.first[split] != 0) + (splits.second[split] != 0)
    return fives + plays_by_rank(cards & ~splits.aside[split])


@primitive
def fewest_plays(splits: Splits, cards: int) -> int:
    """The fewest plays that empty the hand whose splits these are, or any part of it."""
    fewest = plays_by_rank(cards)
    for split in range(1, splits.count):
        if not splits.aside[split] & ~cards:
            fewest = min(fewest, plays_in(splits, split, cards))
    return fewest
