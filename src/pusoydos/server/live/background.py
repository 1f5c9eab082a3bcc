"""Tasks that nobody waits for, all cancelled when the server stops."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Background:
    def __init__(self, harmless: tuple[type[Exception], ...]) -> None:
        """A task that ends with any other error than a `harmless` one is logged as a bug."""
        self.stopping = False
        self._harmless = harmless
        self._tasks: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """What the work leaves undone, a later sweep finds."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, self._harmless):
            log.error("task_failed", exc_info=error)

    def stop(self) -> list[asyncio.Task[object]]:
        """Cancel every task, and give them to wait for."""
        self.stopping = True
        for task in self._tasks:
            task.cancel()
        return list(self._tasks)
