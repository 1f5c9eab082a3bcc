"""What a move of the `hard` bot costs, where it has a choice, under each preset.

    python benchmarks/kernel_hard.py

Exits with 1 if any move takes 20 ms of CPU.
"""

import gc
import sys
from time import process_time

import numpy as np

from pusoydos import PRESETS, Deal, Rules, bots

DEALS, MOST_MS = 300, 20


def move_times(deals: list[Deal]) -> list[float]:
    bot, times = bots.create("hard", seed=1), []
    for deal in deals:
        while not deal.is_over:
            view = deal.view(deal.turn)
            started = process_time()
            move = bot.choose(view)
            if len(view.legal_moves()) > 1:
                times.append((process_time() - started) * 1000)
            deal = deal.play(move)
    return times


def main() -> int:
    # A full collection of this script's own deals would be charged to whichever move it fell in.
    gc.disable()
    move_times([Deal.shuffled(Rules(), 0)])
    cases = {
        name: [Deal.shuffled(rules, seed) for seed in range(DEALS)]
        for name, rules in PRESETS.items()
    }
    cases["a suit each"] = [Deal.from_hands(Rules(), [Rules().deck[s::4] for s in range(4)])]
    print("CPU ms a move   Mean  99th percentile  Most")
    most = 0.0
    for name, deals in cases.items():
        times = move_times(deals)
        most = max(most, *times)
        print(
            f"{name:<14} {np.mean(times):5.2f} {np.percentile(times, 99):16.2f} {max(times):5.2f}"
        )
    return 0 if most < MOST_MS else 1


if __name__ == "__main__":
    sys.exit(main())
