"""Writing rows of features.

A feature is a byte in which `UNIT` stands for 1. Each `write` function fills in part of a zeroed
row, and returns where the next part begins.
"""

from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.threats import UNIT, height
from pusoydos.sim.kernel.jit import inlined
from pusoydos.sim.kernel.plays import SHAPES
from pusoydos.sim.kernel.structs import Bytes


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


@inlined
def write_clues(row: Bytes, at: int, clues: Clues, seat: int, shape: int) -> int:
    """What a seat has done with plays of one shape."""
    slot = seat * SHAPES + shape
    passed = clues.weakest_passed[slot]
    weakness = UNIT + 16 - height(passed) if passed else 0
    return write(row, at, (weakness, height(clues.latest[slot]), clues.plays_made[slot] * 32))
