"""The house's bots, thinking off the event loop."""

import asyncio
import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from pusoydos import bots
from pusoydos.rules.deal import Deal
from pusoydos.rules.moves import Move
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View
from pusoydos.server import metrics
from pusoydos.server.worker import Worker

log = logging.getLogger(__name__)

COMPILED_LEVELS = ("hard", "master")
STAND_IN = "medium"
PATIENCE_SECONDS = 8
"""Then the stand-in moves. Only a first compilation, or a failure, takes so long."""


@cache
def _bot(level: str) -> bots.Bot:
    return bots.create(level, seed=secrets.randbits(32))


def _choose(level: str, view: View) -> Move:
    return view.check(_bot(level).choose(view))


def _rehearse(level: str) -> None:
    deal = Deal.shuffled(Rules.preset(), seed=0, leader=0)
    _choose(level, deal.view(0))


class HouseBots:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "bots")
        self._worker = Worker(niceness=5)
        self._rehearsed: set[str] = set()

    def needs_warming(self, level: str) -> bool:
        return level in COMPILED_LEVELS and level not in self._rehearsed

    async def warm_up(self, level: str) -> None:
        """Load a level's compiled code while its table is still filling."""
        if self.needs_warming(level):
            self._rehearsed.add(level)
            await self._worker.run(_rehearse, level)

    async def choose(self, level: str, view: View) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if level in COMPILED_LEVELS:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await self._worker.run(_choose, level, view)
            except Exception as error:  # Whatever went wrong, the table must play on.
                log.warning("bot_stood_in", extra={"bot": level}, exc_info=error)
                metrics.BOT_STAND_INS.inc()
                level = STAND_IN
        return await asyncio.get_running_loop().run_in_executor(self._thread, _choose, level, view)

    def close(self) -> None:
        self._worker.close()
        self._thread.shutdown(cancel_futures=True)
