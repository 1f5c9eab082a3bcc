"""What a move of the `master` bot costs, where it has a choice.

    python benchmarks/master_speed.py

Exits with 1 if under any preset the mean is over 15 ms of CPU, or the 99th percentile over 150.
"""

import sys
from collections.abc import Iterator
from time import process_time

import numpy as np

from pusoydos import PRESETS, Deal, Rules, bots

DEALS, MOST_MEAN_MS, MOST_HIGH_MS = 100, 15, 150


def thinking_ms(deal: Deal) -> Iterator[float]:
    master = bots.create("master", seed=0)
    while not deal.is_over:
        view, began = deal.view(deal.turn), process_time()
        move = master.choose(view)
        spent = process_time() - began
        if len(deal.legal_moves()) > 1:
            yield spent * 1000
        deal = deal.play(move)


def main() -> int:
    list(thinking_ms(Deal.shuffled(Rules(), 0)))  # Loads the compiled code.
    rows = {name: [Deal.shuffled(r, seed) for seed in range(DEALS)] for name, r in PRESETS.items()}
    # Thirteen of a suit have more plays than any other hand.
    rows["a suit each"] = [Deal.from_hands(Rules(), [Rules().deck[s::4] for s in range(4)])]
    print("CPU ms a move    Mean  Median  99th percentile    Most")
    too_slow = False
    for name, deals in rows.items():
        spent = [ms for deal in deals for ms in thinking_ms(deal)]
        median, high, most = np.percentile(spent, [50, 99, 100])
        print(f"{name:<14} {np.mean(spent):6.2f} {median:7.2f} {high:16.2f} {most:7.2f}")
        too_slow |= name in PRESETS and (np.mean(spent) > MOST_MEAN_MS or high > MOST_HIGH_MS)
    return int(too_slow)


if __name__ == "__main__":
    sys.exit(main())
