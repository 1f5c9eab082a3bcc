"""Time and memory from 100,000 to 10 million random deals, on Linux or macOS.

    python benchmarks/kernel_scaling.py

Exits with 1 if a deal costs more in the longest run, or memory grows beyond the results.
"""

import resource
import sys
from time import process_time

from pusoydos import Rules, sim

COUNTS = (100_000, 1_000_000, 10_000_000)
MOST_COST_RATIO, MOST_EXTRA_MB = 1.25, 8


def peak_mb() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> int:
    sim.random_deals(Rules(), 1)
    floor, costs, extras = peak_mb(), [], []
    print("     Deals  CPU µs a deal  Results, MB  Other growth of the peak, MB")
    for count in COUNTS:
        # Short runs are repeated, so that each figure covers at least a second or so.
        repeats = max(1, COUNTS[1] // count)
        started = process_time()
        for seed in range(repeats):
            size = sum(part.nbytes for part in sim.random_deals(Rules(), count, seed, threads=1))
        costs.append((process_time() - started) / repeats / count)
        extras.append(peak_mb() - floor - size / 1e6)
        print(f"{count:>10,}  {costs[-1] * 1e6:>13.2f}  {size / 1e6:>11.0f}  {extras[-1]:>28.1f}")
    print(f"Cost of a deal, longest run over shortest: {costs[-1] / costs[0]:.2f}")
    return 0 if costs[-1] / costs[0] <= MOST_COST_RATIO and max(extras) <= MOST_EXTRA_MB else 1


if __name__ == "__main__":
    sys.exit(main())
