"""A server's CPU time and memory, with those of its child processes."""

import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load.traffic import Traffic
from tests.support.site import ServerProcess

Rows = AsyncIterator[dict[str, object]]
SLICES = 5


@contextmanager
def folder() -> Iterator[Path]:
    """Beside the checkout, because a temporary folder may be in memory, where syncs are free."""
    runs = Path(__file__).parents[2] / "runs"
    runs.mkdir(exist_ok=True)
    with TemporaryDirectory(prefix="load-", dir=runs) as path:
        yield Path(path)


def site(database: object, *flags: object) -> ServerProcess:
    return ServerProcess(database, "--no-rate-limits", "--bot-delay", 0, *flags)


class Meter:
    def __init__(self, *pids: int) -> None:
        self._roots = [psutil.Process(pid) for pid in pids]

    def _family(self) -> list[psutil.Process]:
        return [p for root in self._roots for p in (root, *root.children(recursive=True))]

    def cpu_seconds(self) -> float:
        """User and system time, with that of children that have ended."""
        return sum(sum(process.cpu_times()[:4]) for process in self._family())

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._family())


async def race(entrants: Sequence[tuple[Traffic, Meter]], moves: int) -> list[float]:
    """Each one's moves per CPU second. They take turns, so that all meet the same machine."""
    made, spent = [0] * len(entrants), [0.0] * len(entrants)
    for _ in range(SLICES):
        for index, (traffic, meter) in enumerate(entrants):
            moves_before, cpu_before = traffic.moves, meter.cpu_seconds()
            await traffic.play(moves // SLICES)
            made[index] += traffic.moves - moves_before
            spent[index] += meter.cpu_seconds() - cpu_before
    return [count / seconds for count, seconds in zip(made, spent, strict=True)]


def delay_figures(delays: Sequence[float]) -> dict[str, float]:
    percentiles = quantiles(delays, n=100, method="inclusive")
    return {
        "median_ms": round(percentiles[49] * 1000, 1),
        "p99_ms": round(percentiles[98] * 1000, 1),
        "load_average": round(os.getloadavg()[0], 1),
    }
