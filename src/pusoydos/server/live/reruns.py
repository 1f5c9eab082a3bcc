"""A job that is asked for often, and need only run once more after the last asking."""

import asyncio
from collections.abc import Awaitable, Callable

from pusoydos.server.live.background import Background


class Reruns:
    def __init__(
        self, background: Background, job: Callable[[str], Awaitable[None]], pause: float
    ) -> None:
        """For each key, the job runs one at a time, with at least `pause` seconds between runs."""
        self._background = background
        self._job = job
        self._pause = pause
        self._asked_again: dict[str, bool] = {}

    def ask(self, key: str) -> None:
        if key not in self._asked_again and not self._background.stopping:
            self._background.spawn(self._run(key))
        self._asked_again[key] = True

    async def _run(self, key: str) -> None:
        try:
            while self._asked_again[key]:
                self._asked_again[key] = False
                await self._job(key)
                await asyncio.sleep(self._pause)
        finally:
            del self._asked_again[key]
