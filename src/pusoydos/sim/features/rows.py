"""Writing rows of features.

A feature is a byte in which `UNIT` stands for 1. Each `write` function fills in part of a zeroed
row, and returns where the next part begins.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.threats import UNIT, height
from pusoydos.sim.kernel.bits import rank_counts
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import SHAPES
from pusoydos.sim.kernel.structs import Bytes

_RANK_COUNT = len(RANKS)


@inlined
def write(row: Bytes, at: int, values: tuple[int, ...]) -> int:
    for index in range(len(values)):
        row[at + index] = min(max(values[index], 0), 255)
    return at + len(values)


@inlined
def write_flags(row: Bytes, at: int, flags: tuple[bool, ...]) -> int:
    for index in range(len(flags)):
        row[at + index] = flags[index] * UNIT
    return at + len(flags)


@primitive
def write_ranks(row: Bytes, at: int, cards: int) -> int:
    counts = rank_counts(cards)
    for rank in range(_RANK_COUNT):
        row[at + rank] = (counts >> 4 * rank & RANK_BITS) * UNIT // 2
    return at + _RANK_COUNT


@inlined
def write_clues(row: Bytes, at: int, clues: Clues, seat: int, shape: int) -> int:
    """What a seat has done with plays of one shape."""
    slot = seat * SHAPES + shape
    passed = clues.weakest_passed[slot]
    weakness = UNIT + 16 - height(passed) if passed else 0
    return write(row, at, (weakness, height(clues.latest[slot]), clues.plays_made[slot] * 32))
