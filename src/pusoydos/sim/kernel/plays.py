"""What a move is.

A move is one integer, and a pass is 0. Plays sort as `Rules.plays` lists them.

    bit   62 61 | 60 ... 52 | 51 ... 0
          shape | strength  |  cards
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.ranking import FIVE_CARD_KINDS, KIND_SPAN
from pusoydos.sim.kernel.bits import (
    DECK,
    highest,
    popcount,
)
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.ruleset import RuleSet

PASS = 0
SHAPES = 4
SINGLE, PAIR, TRIPLE, FIVE = range(SHAPES)
STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH = (
    index * KIND_SPAN for index in range(len(FIVE_CARD_KINDS))
)
"""The least strength of each kind of five-card hand."""

_STRENGTH_SHIFT, _SHAPE_SHIFT = 52, 61
_RANK_COUNT = len(RANKS)


def encode(move: Move | None) -> int:
    if not isinstance(move, Play):
        return PASS
    shape = min(len(move.cards) - 1, FIVE)
    return shape << _SHAPE_SHIFT | move.strength << _STRENGTH_SHIFT | move.mask


@primitive
def make_play(shape: int, strength: int, cards: int) -> int:
    return shape << _SHAPE_SHIFT | strength << _STRENGTH_SHIFT | cards


@primitive
def cards_of(move: int) -> int:
    return move & DECK


@primitive
def size_of(move: int) -> int:
    return popcount(move & DECK)


@primitive
def shape_of(play: int) -> int:
    return play >> _SHAPE_SHIFT


@primitive
def strength_of(play: int) -> int:
    return play >> _STRENGTH_SHIFT & (1 << _SHAPE_SHIFT - _STRENGTH_SHIFT) - 1


@primitive
def flush_strength(rules: RuleSet, top: int) -> int:
    return FLUSH + ((top & 3) * _RANK_COUNT + (top >> 2) if rules.flushes_by_suit else top)


@primitive
def group_strength(shape: int, top: int) -> int:
    """The strength of a single, pair or triple, given the number of its highest card."""
    return top >> 2 if shape == TRIPLE else top


@primitive
def tops_from(shape: int, strength: int) -> int:
    """The cards that can top a single, pair or triple of at least this strength."""
    return DECK & -1 << min(strength * 4 if shape == TRIPLE else strength, 52)


@primitive
def group_play(cards: int) -> int:
    """One to three cards of a rank, as a play."""
    shape = popcount(cards) - 1
    return make_play(shape, group_strength(shape, highest(cards)), cards)
