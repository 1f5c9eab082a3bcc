"""Sets of cards as 64-bit integers.

Each rank has four bits, one a suit, and both are numbered from the rule set's lowest:

    bit   51 50 49 48 | 47 46 45 44 | ... | 7 6 5 4 | 3 2 1 0
    rank       2      |      A      | ... |    4    |    3
    suit   3  2  1  0 |  3  2  1  0 | ... | 3 2 1 0 | 3 2 1 0
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from pusoydos.rules.ranking import RANK_BITS, SUIT_BITS
from pusoydos.sim.kernel.jit import primitive

DECK = (1 << 52) - 1
FIRST_SUIT = SUIT_BITS
"""Bit 0 of every rank. Shifted left by a suit's number, it is all the cards of that suit."""
TWOS = RANK_BITS << 48


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


def _cttz(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


def _top_bit(builder: Any, bits: Any) -> Any:
    return builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))


# Each is one processor instruction, and can be called from compiled code only.
popcount = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(_cttz)
"""The number of the lowest set bit; 64 if there is none."""
highest = _instruction(_top_bit)
"""The number of the highest set bit; -1 if there is none."""


def _deposit_by_hand(choice: int, cards: int) -> int:
    chosen = 0
    while choice:
        chosen |= cards & -cards if choice & 1 else 0
        cards &= cards - 1
        choice >>= 1
    return chosen


def _deposit(_context: Any, _choice: Any, _cards: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        *_, features = context.codegen().magic_tuple()
        if "+bmi2" not in features:
            return context.compile_internal(builder, _deposit_by_hand, signature, args)
        pdep = ir.FunctionType(args[0].type, [args[0].type] * 2)
        return builder.call(
            builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), pdep), args
        )

    return types.int64(types.int64, types.int64), emit


pick = cast(Callable[[int, int], int], intrinsic(_deposit))
"""`pick(choice, cards)` has the nth lowest of the cards wherever the choice has bit n."""


@primitive
def nth_card(cards: int, index: int) -> int:
    """The set of just one of these cards, counting from 0 at the lowest."""
    return pick(1 << index, cards)


@primitive
def top_card(cards: int) -> int:
    """The set of just the highest of these cards, of which there must be one."""
    return 1 << highest(cards)


@primitive
def ranks_of(cards: int) -> int:
    """Bit 0 of each rank that has a card in the set."""
    cards |= cards >> 2
    return (cards | cards >> 1) & FIRST_SUIT


@primitive
def whole_rank(card: int) -> int:
    """All four cards of the rank of the card with this number."""
    return RANK_BITS << (card & ~3)


@primitive
def rank_counts(cards: int) -> int:
    """How many cards the set has of each rank, as a number in that rank's four bits."""
    halves = cards - (cards >> 1 & FIRST_SUIT * 0b0101)
    return (halves & FIRST_SUIT * 0b0011) + (halves >> 2 & FIRST_SUIT * 0b0011)


@primitive
def ranks_with(cards: int, count: int) -> int:
    """Bit 0 of each rank that has at least `count` cards in the set."""
    return (rank_counts(cards) + FIRST_SUIT * (8 - count)) >> 3 & FIRST_SUIT


@primitive
def lowest_of_each_rank(cards: int) -> int:
    return cards & ~(cards - ranks_of(cards))
