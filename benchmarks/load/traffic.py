"""What the site's players and the relay's have in common: counted moves that can be held back."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Self

import aiohttp

PATIENCE_SECONDS = 600
Work = Coroutine[Any, Any, None]


class Traffic:
    """An async context manager. An error in any player ends the run."""

    def __init__(self) -> None:
        self.moves = 0
        self.bytes = 0
        self.views = 0
        self.retries = 0
        self._open = True
        self._held: list[Work] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._error: BaseException | None = None

    async def __aenter__(self) -> Self:
        connector = aiohttp.TCPConnector(limit=0)
        self.http = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for work in self._held:
            work.close()
        await self.http.close()

    def spawn(self, work: Work) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        with suppress(asyncio.CancelledError):
            self._error = self._error or task.exception()

    async def make(self, move: Work, after: float = 0) -> None:
        if after:
            try:
                await asyncio.sleep(after)
            except asyncio.CancelledError:
                move.close()
                raise
        if self._open:
            await move
        else:
            self._held.append(move)

    def hold(self) -> None:
        self._open = False

    async def release(self) -> None:
        self._open, held, self._held = True, self._held, []
        for move in held:
            await move

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._error:
            raise self._error

    async def play(self, moves: int) -> None:
        """Let at least this many moves be made, and hold back the next."""
        goal, deadline = self.moves + moves, time.monotonic() + PATIENCE_SECONDS
        await self.release()
        while self.moves < goal:
            if time.monotonic() > deadline:
                raise TimeoutError("the tables have stalled")
            await self.wait(0.02)
        self.hold()
        await self.wait(0.2)
