"""What a server does on its own: sweep for overdue tables, hold its lease, and prune."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pusoydos.protocol import Refused
from pusoydos.server import metrics
from pusoydos.server.hall import Hall
from pusoydos.server.room import NoSuchTable
from pusoydos.store.database import Unavailable
from pusoydos.store.pruning import prune
from pusoydos.tables.commands import ServerGone

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
WRITERS_HEAD_START = 0.5
"""How long a table's last writer has to run its timer before any server may."""
POLL_SECONDS = 1.0
LEASE_RENEWAL_SECONDS = 2.0
PRUNE_SECONDS = 3600.0
_TABLES_AT_ONCE = 1000


class Upkeep:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._store = hall.store
        self._taking_over: set[str] = set()
        self.open_tables = 0

    async def start(self) -> None:
        """Seats that a stopped server held are put right before any timer can run."""
        await self._hold_lease()
        await self._release_lapsed()
        await self._count_tables()
        for seconds, job in (
            (SWEEP_SECONDS, self._sweep),
            (POLL_SECONDS, self._poll),
            (LEASE_RENEWAL_SECONDS, self._hold_lease),
            (LEASE_RENEWAL_SECONDS, self._release_lapsed),
            (60.0, self._count_tables),
        ):
            self._hall.spawn(self._repeat(job, seconds, first=seconds))
        self._hall.spawn(self._repeat(self._prune, PRUNE_SECONDS, first=60.0))

    async def _repeat(self, job: Callable[[], Awaitable[None]], every: float, first: float) -> None:
        wait = first
        while True:
            expected = time.monotonic() + wait
            await asyncio.sleep(wait)
            metrics.LOOP_LAG.observe(max(time.monotonic() - expected, 0))
            wait = every
            try:
                await job()
            except Unavailable as error:
                self._hall.health.failed(error)
            except Exception:
                log.exception("upkeep_failed")

    async def _sweep(self) -> None:
        before = self._hall.now() - (WRITERS_HEAD_START if self._hall.shared else 0)
        for code in await self._store.tables.overdue(before, _TABLES_AT_ONCE):
            if code not in self._taking_over:
                self._taking_over.add(code)
                self._hall.spawn(self._take_over(code))

    async def _take_over(self, code: str) -> None:
        try:
            await self._hall.refresh(code, take_over=True)
        finally:
            self._taking_over.discard(code)

    async def _poll(self) -> None:
        """Catch up where a write failed, and on news from other servers that never came."""
        hall = self._hall
        rooms = [room for room in hall.rooms.values() if room.loaded and room.links]
        behind = [room for room in rooms if room.in_doubt]
        if hall.shared:
            saved = await self._store.tables.versions([room.code for room in rooms])
            behind += [r for r in rooms if saved.get(r.code, float("inf")) > r.table.version]
        for room in behind:
            hall.spawn(hall.refresh(room.code))

    async def _hold_lease(self) -> None:
        await self._store.database.keep_in_touch(self._hall.hear)
        await self._store.leases.renew(self._hall.server)
        self._hall.health.succeeded()

    async def _release_lapsed(self) -> None:
        for server in await self._store.leases.lapsed(self._hall.server):
            codes = await self._store.tables.linked_to(server)
            for start in range(0, len(codes), 100):
                await asyncio.gather(
                    *(self._release(c, server) for c in codes[start : start + 100])
                )
            await self._store.leases.forget(server)
            log.info("server_gone", extra={"server": server, "tables": len(codes)})

    async def _release(self, code: str, server: str) -> None:
        with suppress(NoSuchTable, Refused):
            await self._hall.submit(code, ServerGone(server))

    async def _count_tables(self) -> None:
        self.open_tables = await self._store.tables.count()

    async def _prune(self) -> None:
        if guests := await prune(self._store.database, self._hall.now()):
            log.info("pruned", extra={"guests": guests})
