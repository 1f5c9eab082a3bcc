"""The kernel's random deals beside OpenSpiel's `dou_dizhu`, and on two threads beside one.

    pip install open_spiel
    python benchmarks/kernel_speed.py

The three are measured in turn, several times over, so that a busy spell slows them alike. The
figure for two threads is by the clock, and needs two idle cores. Exits with 1 if either is too low.
"""

import sys
from statistics import median
from time import perf_counter, process_time

from pusoydos import Rules, sim

try:
    import pyspiel
except ImportError:
    sys.exit("This benchmark needs OpenSpiel: pip install open_spiel")

REPEATS = 9
DEALS, OPENSPIEL_DEALS = 400_000, 5_000
LEAST_RATIO, LEAST_SPEED_UP = 20, 1.7


def openspiel_rate() -> float:
    """Moves per CPU second, with random bots in OpenSpiel's C++ loop.

    On both sides a move is a player's decision, and dealing is timed but is not a move.
    """
    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    states = [game.new_initial_state() for _ in range(OPENSPIEL_DEALS)]
    started = process_time()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = process_time() - started
    return sum(step.player >= 0 for state in states for step in state.full_history()) / seconds


def kernel_run(threads: int) -> tuple[float, float]:
    """Moves per CPU second, and seconds by the clock."""
    wall, cpu = perf_counter(), process_time()
    result = sim.random_deals(Rules(), DEALS, seed=1, threads=threads)
    wall, cpu = perf_counter() - wall, process_time() - cpu
    return int(result.moves.sum()) / cpu, wall


def main() -> int:
    sim.random_deals(Rules(), 1)
    theirs, ours, ratios, speed_ups = [], [], [], []
    for _ in range(REPEATS):
        theirs.append(openspiel_rate())
        (rate, one_thread), (_, two_threads) = kernel_run(1), kernel_run(2)
        ours.append(rate)
        ratios.append(rate / theirs[-1])
        speed_ups.append(one_thread / two_threads)
    print(f"OpenSpiel {pyspiel.__version__} dou_dizhu: {median(theirs):,.0f} moves per CPU second")
    print(f"pusoydos, one thread: {median(ours):,.0f} moves per CPU second")
    met = True
    for name, figures, least in (
        ("Times OpenSpiel", ratios, LEAST_RATIO),
        ("Speed-up on two threads", speed_ups, LEAST_SPEED_UP),
    ):
        spread = f"{min(figures):.2f} to {max(figures):.2f} over {REPEATS} runs"
        print(f"{name}: {median(figures):.2f} ({spread}; under {least} fails)")
        met &= median(figures) >= least
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
