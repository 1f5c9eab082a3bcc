"""The kernel's speed under the presets, beside that of another checkout, such as a release.

    python benchmarks/kernel_against.py CHECKOUT

A process for each is timed in turn, many times over, so that a busy spell slows them alike. Exits
with 1 if this checkout takes over a tenth longer at anything.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from pusoydos import PRESETS, Deal, sim

REPEATS, DEALS, MOST_RATIO = 15, 10_000, 1.1


def step_batches() -> None:
    for rules in PRESETS.values():
        batch = sim.Batch(rules, DEALS // 10)
        while not batch.is_over:
            batch.step(batch.decisions.counts // 2)


def deal_at_random() -> None:
    for rules in PRESETS.values():
        sim.random_deals(rules, DEALS, seed=1, threads=1)


def play_out(policy: str) -> None:
    for rules in PRESETS.values():
        for seed in range(4):
            view = Deal.shuffled(rules, seed, leader=0).view(0)
            sim.playouts(view, DEALS // 4, seed=1, threads=1, policy=policy)


TASKS = {
    "random deals": deal_at_random,
    "random playouts": partial(play_out, "random"),
    "planned playouts": partial(play_out, "planned"),
    "batched stepping": step_batches,
}


def serve() -> None:
    for name in sys.stdin:
        started = process_time()
        TASKS[name.strip()]()
        print(process_time() - started, flush=True)


def timer(checkout: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, __file__, "--serve"],
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def seconds(process: subprocess.Popen[str], task: str) -> float:
    assert process.stdin
    assert process.stdout
    print(task, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other: Path) -> int:
    if not (other / "src" / "pusoydos").is_dir():
        sys.exit(f"{other} is not a checkout of pusoydos")
    worst = 0.0
    with timer(Path(__file__).parents[1]) as ours, timer(other) as theirs:
        for task in TASKS:
            # The first pair compiles.
            _, *ratios = (seconds(ours, task) / seconds(theirs, task) for _ in range(REPEATS + 1))
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{task}: {median(ratios):.2f} times as long ({spread})", flush=True)
            worst = max(worst, median(ratios))
    return int(worst > MOST_RATIO)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(serve() if sys.argv[1] == "--serve" else main(Path(sys.argv[1])))
