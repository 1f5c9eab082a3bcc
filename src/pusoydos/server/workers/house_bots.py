"""The house's bots. Those that search think in another process."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import cache

from pusoydos import bots
from pusoydos.rules.deal import Deal
from pusoydos.rules.moves import Move
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View
from pusoydos.server import metrics
from pusoydos.server.workers.compiler import COMPILED_LEVELS, Compiler
from pusoydos.server.workers.worker import Worker
from pusoydos.tables import par
from pusoydos.tables.daily import Day
from pusoydos.tables.table import Table

log = logging.getLogger(__name__)

STAND_IN = "medium"
PATIENCE_SECONDS = 8
"""Then the stand-in moves. Only a failure, or having to compile, takes so long."""
WAITING_A_HALVING = 6
"""`master`'s effort is halved for each so many moves that the worker has still to make."""
_MOST_HALVINGS = 7


@cache
def _bot(level: str, halvings: int) -> bots.Bot:
    if not halvings:
        return bots.create(level, seed=secrets.randbits(32))
    from pusoydos.bots.master.bot import DEFAULT_EFFORT, MasterBot  # Only a worker loads Numba.

    return MasterBot(secrets.randbits(32), effort=DEFAULT_EFFORT >> halvings)


def _choose(level: str, view: View, halvings: int = 0) -> Move:
    return view.check(_bot(level, halvings).choose(view))


def _rehearse(level: str) -> None:
    deal = Deal.shuffled(Rules.preset(), seed=0, leader=0)
    _choose(level, deal.view(0))


class HouseBots:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._worker = Worker(niceness=5)
        self._rehearsed: set[str] = set()
        self._waiting = 0
        self._catching_up: asyncio.Task[None] | None = None
        """Runs from a missed deadline until the worker answers again."""

    def needs_warming(self, level: str) -> bool:
        return level in COMPILED_LEVELS and level not in self._rehearsed

    async def warm_up(self, level: str) -> None:
        """Load a level's compiled code while its table is still filling."""
        if self.needs_warming(level):
            self._rehearsed.add(level)
            await self._compiler.finished()
            if self._compiler.readiness == "ready":
                await self._worker.run(_rehearse, level)

    async def choose(self, level: str, view: View) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if level in COMPILED_LEVELS:
            if move := await self._ask_worker(level, view):
                return move
            metrics.BOT_STAND_INS.inc()
            level = STAND_IN
        # A rule of thumb takes less time than handing it to a thread would.
        return _choose(level, view)

    @property
    def can_set_par(self) -> bool:
        return self._compiler.readiness != "off"

    async def play_par(self, day: Day, now: float) -> list[Table]:
        """However long it takes: no table waits for par, so nothing stands in."""
        await self._compiler.finished()
        return await self._worker.run(par.play_day, day, now)

    async def _ask_worker(self, level: str, view: View) -> Move | None:
        if self._catching_up or self._compiler.readiness != "ready":
            return None  # One long wait is enough: a table must not have it at every move.
        halvings = min(self._waiting // WAITING_A_HALVING, _MOST_HALVINGS) * (level == "master")
        metrics.BOT_HURRIED.inc(halvings > 0)
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._worker.run(_choose, level, view, halvings)
        except Exception as error:  # Whatever went wrong, the table must play on.
            log.warning("bot_stood_in", extra={"bot": level}, exc_info=error)
            if isinstance(error, TimeoutError) and not self._catching_up:
                self._catching_up = asyncio.create_task(self._catch_up(level))
            return None
        finally:
            self._waiting -= 1

    async def _catch_up(self, level: str) -> None:
        with suppress(Exception):  # The next move meets the same failure, and logs it.
            await self._worker.run(_rehearse, level)
        self._catching_up = None

    async def close(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        await self._worker.close()
