"""Group commit: writes that arrive during one sync to disk share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

_Write = TypeVar("_Write")
MAX_BATCH = 256
Verdicts = Sequence[Exception | None]


class Batcher(Generic[_Write]):
    def __init__(self, commit: Callable[[list[_Write]], Awaitable[Verdicts]]) -> None:
        """`commit` gives each write's error or None, or raises if they all failed."""
        self._commit = commit
        self._waiting: list[tuple[_Write, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, write: _Write) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append((write, done))
        if self._task is None:
            self._task = loop.create_task(self._run())
        return done

    async def finish(self) -> None:
        if self._task is not None:
            await self._task

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            try:
                verdicts = await self._commit([write for write, _ in batch])
            except Exception as error:  # noqa: BLE001 - raised again in every writer
                verdicts = [error] * len(batch)
            for (_, done), verdict in zip(batch, verdicts, strict=True):
                if done.cancelled():
                    continue
                if verdict is None:
                    done.set_result(None)
                else:
                    done.set_exception(verdict)
        self._task = None
