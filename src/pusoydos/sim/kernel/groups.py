"""Counting and picking singles, pairs and triples as bit sets, a bit for each play.

That is far quicker than listing them. `tops` is the set of cards that may be a play's highest.
"""

from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.bits import (
    FIRST_SUIT,
    highest,
    lowest,
    nth_card,
    popcount,
)
from pusoydos.sim.kernel.jit import inlined
from pusoydos.sim.kernel.plays import (
    PAIR,
    SINGLE,
    TRIPLE,
    make_play,
)


@inlined
def _nth_single(cards: int, index: int) -> int:
    card = nth_card(cards, index)
    return make_play(SINGLE, lowest(card), card)


@inlined
def _partners(hand: int, step: int) -> int:
    """The cards for which the hand also has that of `step` suits lower, wrapping in the rank."""
    wrapped = FIRST_SUIT * ((1 << step) - 1)
    return hand & (hand << step & ~wrapped | hand >> 4 - step & wrapped)


@inlined
def _pairs(hand: int, tops: int) -> tuple[int, int]:
    """The pairs whose higher card is among `tops`: those of neighbouring suits, and the others.

    Each pair's bit is its higher card, except that suit 0 stands for the pair of suits 0 and 3.
    """
    near = _partners(hand, 1) & (tops & ~FIRST_SUIT | tops >> 3 & FIRST_SUIT)
    return near, _partners(hand, 2) & tops & FIRST_SUIT * 0b1100


@inlined
def _nth_pair(near: int, far: int, index: int) -> int:
    is_near = index < popcount(near)
    card = nth_card(near if is_near else far, index if is_near else index - popcount(near))
    cards = card | (card << 3 if card & FIRST_SUIT else card >> 2 - is_near)
    return make_play(PAIR, highest(cards), cards)


@inlined
def _triples(hand: int, tops: int) -> int:
    """A bit for each triple: the card whose two lower suits, wrapping in the rank, complete it."""
    return _partners(hand, 1) & _partners(hand, 2) & tops


@inlined
def _nth_triple(triples: int, index: int) -> int:
    card = lowest(nth_card(triples, index))
    cards = (RANK_BITS ^ 1 << (card + 1 & 3)) << (card & ~3)
    return make_play(TRIPLE, card >> 2, cards)


@inlined
def count_groups(hand: int, shape: int, tops: int) -> int:
    """How many singles, pairs or triples there are. For triples, `tops` is whole ranks."""
    if shape == SINGLE:
        return popcount(hand & tops)
    if shape == PAIR:
        near, far = _pairs(hand, tops)
        return popcount(near) + popcount(far)
    return popcount(_triples(hand, tops))


@inlined
def nth_group(hand: int, shape: int, tops: int, index: int) -> int:
    """One of the plays that `count_groups` counts. They are in no order of strength."""
    if shape == SINGLE:
        return _nth_single(hand & tops, index)
    if shape == PAIR:
        near, far = _pairs(hand, tops)
        return _nth_pair(near, far, index)
    return _nth_triple(_triples(hand, tops), index)
