"""Spreading batches of boards over processes, and getting them back in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor

from pusoydos.arena.boards import Event, Score

MAX_WORKERS = 61 if sys.platform == "win32" else 256


def cores() -> int:
    """The cores that this process may use, which in a container is not all that there are."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MAX_WORKERS)


def play_batches(
    batches: Iterable[tuple[Event, range]], workers: int
) -> Generator[list[list[Score]], None, None]:
    """Play each batch in one of this many processes, or with none, in this one."""
    if not workers:
        yield from (event.play(boards) for event, boards in batches)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare)
    waiting: deque[Future[list[list[Score]]]] = deque()
    try:
        for event, boards in batches:
            waiting.append(pool.submit(event.play, boards))
            if len(waiting) > 4 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare() -> None:
    # Ctrl-C reaches the whole process group: workers should go at once, and say nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The workers already fill the cores, so a bot's numerical library gains nothing from threads.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
