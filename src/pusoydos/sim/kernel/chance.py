"""Seeded random numbers (SplitMix64), in independent streams.

Each deal has a stream of its own, so no result depends on which thread played it.
"""

import numpy as np

from pusoydos.sim.kernel.bits import nth_card, popcount
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.structs import Structs, layout

MAX_SEED = 2**63 - 1
_STEP = np.uint64(0x9E3779B97F4A7C15)


class Rng:
    counter: int


RNG = layout(Rng)


@primitive
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@primitive
def seed_stream(rng: Rng, seed: int, stream: int) -> None:
    start = _scramble(np.uint64(seed) + _STEP) + np.uint64(stream) * _STEP
    rng.counter = np.int64(_scramble(start))  # type: ignore[assignment]


@primitive
def _seed_streams(rngs: Structs, seed: int) -> None:
    for stream in range(len(rngs)):
        seed_stream(rngs[stream], seed, stream)


def new_rngs(count: int, seed: int) -> Structs:
    """Streams 0 to `count - 1` of a seed."""
    rngs = np.zeros(count, RNG)
    _seed_streams(rngs, seed & MAX_SEED)
    return rngs


@primitive
def random_bits(rng: Rng) -> int:
    """32 random bits."""
    counter = np.uint64(rng.counter) + _STEP
    rng.counter = np.int64(counter)  # type: ignore[assignment]
    return np.int64(_scramble(counter) >> np.uint64(32))  # type: ignore[return-value]


@primitive
def below(rng: Rng, limit: int) -> int:
    """A number from 0 to `limit - 1`. No chance is off by more than one in 2**32."""
    return random_bits(rng) * limit >> 32


@primitive
def draw(rng: Rng, pool: int, count: int) -> int:
    """A random set of `count` of the pool's cards."""
    left = pool
    size = popcount(pool)
    if count == size:
        return pool
    for drawn in range(count):
        left ^= nth_card(left, below(rng, size - drawn))
    return pool ^ left
