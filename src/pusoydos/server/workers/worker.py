"""A process for heavy thinking, so that neither the work nor Numba's compiler holds our GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import TypeVar

_T = TypeVar("_T")


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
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
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None

    async def run(self, job: Callable[..., _T], *arguments: object) -> _T:
        """Raises what the job raises, or `BrokenExecutor` if the process died."""
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            others = {child.pid for child in spawn.active_children()}
            self._pool = ProcessPoolExecutor(1, spawn, _settle_in, (self._niceness,))
            self._pool.submit(os.getpid)  # The first job starts the process.
            self._pid = next((c.pid for c in spawn.active_children() if c.pid not in others), None)
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(job, *arguments))
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        """Stop at once: a job may be a minute of compiling that nobody will wait for."""
        if self._pool is None:
            return
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
        for child in multiprocessing.active_children():
            if child.pid == self._pid:
                with suppress(OSError):
                    child.kill()
