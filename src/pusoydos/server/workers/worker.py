"""A process for heavy thinking, so that neither the work nor Numba's compiler holds our GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from pebble import ProcessPool

_T = TypeVar("_T")
JOB_SECONDS = 600
"""Then the process is killed. It allows for a first compilation on a busy machine."""


def _settle_in(niceness: int) -> None:
    # The pool's own handler would wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_follow_the_server, daemon=True).start()


def _follow_the_server() -> None:
    # A server that is killed cannot stop its workers, so each watches for that itself.
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class Worker:
    """Runs one job at a time. It starts with its first job, and again after dying."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._places = asyncio.Semaphore(2)
        """One job runs and the next lies ready. The rest wait here, where they can be dropped."""
        self._handed_over: set[asyncio.Task[Any]] = set()

    async def run(self, job: Callable[..., _T], *arguments: object) -> _T:
        """Raises what the job raises, `TimeoutError`, or the pool's error if the process died."""
        await self._places.acquire()
        task = asyncio.create_task(self._hand_over(job, arguments))
        self._handed_over.add(task)
        task.add_done_callback(self._finished)
        # Cancelling a job kills the process, which would lose a compilation that is half done.
        return await asyncio.shield(task)

    async def _hand_over(self, job: Callable[..., _T], arguments: tuple[object, ...]) -> _T:
        while self._pool is not None and not self._pool.active:
            await self._stop_pool()  # Its process died between jobs.
        if self._pool is None:
            spawn: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(
                1, initializer=_settle_in, initargs=[self._niceness], context=spawn
            )
        async with asyncio.timeout(JOB_SECONDS):
            return await asyncio.wrap_future(self._pool.schedule(job, arguments))

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._handed_over.discard(task)
        self._places.release()
        if not task.cancelled():
            task.exception()  # Its caller reports it, or has stopped caring.

    async def _stop_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)

    async def close(self) -> None:
        """Stop at once: a job may be a minute of compiling that nobody will wait for."""
        for task in self._handed_over:
            task.cancel()
        await self._stop_pool()
