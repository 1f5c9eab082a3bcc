"""What a move is.

A move is one integer, and a pass is 0. Plays sort as `Rules.plays` lists them.

    bit   62 61 60 | 59 ... 52 | 51 ... 0
           shape   | strength  |  cards

A shape is one less than the number of cards. The strongest five-card hands need a ninth bit of
strength, and take bit 60, which their shape leaves clear.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.ranking import FIVE_CARD_KINDS, KIND_SPAN
from pusoydos.sim.kernel.bits import (
    DECK,
    highest,
    popcount,
    whole_rank,
)
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.ruleset import NO_BOMBS, RuleSet

PASS = 0
SHAPES = 5
SINGLE, PAIR, TRIPLE, FOUR, FIVE = range(SHAPES)
STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH = (
    index * KIND_SPAN for index in range(len(FIVE_CARD_KINDS))
)
"""The least strength of each kind of five-card hand."""
BARE_FOUR = KIND_SPAN
"""The least strength of four of a kind alone. That of two pair is the number of its top card."""

_STRENGTH_SHIFT, _SHAPE_SHIFT = 52, 60
_RANK_COUNT = len(RANKS)


def encode(move: Move | None) -> int:
    if not isinstance(move, Play):
        return PASS
    shape = len(move.cards) - 1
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
    return min(play >> _SHAPE_SHIFT, FIVE)


@primitive
def strength_of(play: int) -> int:
    return (play ^ shape_of(play) << _SHAPE_SHIFT) >> _STRENGTH_SHIFT


@primitive
def is_bomb(rules: RuleSet, play: int) -> bool:
    """Whether these rules let the play answer some of fewer cards."""
    return rules.bombs != NO_BOMBS and play >= make_play(FIVE, FOUR_OF_A_KIND, 0)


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


@primitive
def four_play(cards: int) -> int:
    """Two pair, or four of a kind alone, as a play."""
    top = highest(cards)
    return make_play(FOUR, BARE_FOUR + (top >> 2) if cards == whole_rank(top) else top, cards)
