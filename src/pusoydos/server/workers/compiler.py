"""Compiling the kernel once after an install, so that the other workers only have to load it."""

import asyncio
import logging
import time
from typing import Literal

from pusoydos import bots, coach, machine_code
from pusoydos.protocol import Refused
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules
from pusoydos.server.workers.worker import Worker

log = logging.getLogger(__name__)

COMPILED_LEVELS = ("hard", "master")
Readiness = Literal["ready", "compiling", "off"]


def compile_all() -> None:
    dealt = Deal.shuffled(Rules.preset(), seed=0, leader=0)
    coach.hint(dealt.view(0))
    for level in COMPILED_LEVELS:
        # A whole deal, since some code is reached only in a close call or near the end.
        bot, deal = bots.create(level, seed=0), dealt
        while not deal.is_over:
            deal = deal.play(bot.choose(deal.view(deal.turn)))
    machine_code.note_compiled()


class Compiler:
    def __init__(self) -> None:
        self._has_numba = machine_code.has_numba()
        self._worker = Worker(niceness=10)
        self._task: asyncio.Task[None] | None = None

    @property
    def readiness(self) -> Readiness:
        if not self._has_numba:
            return "off"
        return "compiling" if self._task and not self._task.done() else "ready"

    def start(self) -> None:
        if not self._has_numba:
            log.warning("numba_missing", extra={"off": [*COMPILED_LEVELS, "coach"]})
        elif machine_code.needs_compiling():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        began = time.monotonic()
        try:
            await self._worker.run(compile_all)
            log.info("compiled", extra={"seconds": round(time.monotonic() - began, 1)})
        except Exception:  # Each worker then compiles what it needs.
            log.exception("compile_failed")
        await self._worker.close()

    def require(self) -> None:
        if not self._has_numba:
            raise Refused("switched_off", "this site has no coach: its computer lacks Numba")

    async def finished(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
        await self._worker.close()
