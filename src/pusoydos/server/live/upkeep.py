"""What a server does on its own: sweep for overdue tables, hold its lease, and prune."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf

from pusoydos.protocol import Refused
from pusoydos.server import metrics
from pusoydos.server.live.context import Context
from pusoydos.server.live.registry import LiveTables
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.database import Unavailable
from pusoydos.store.pruning import prune
from pusoydos.store.snapshots import UnknownRule
from pusoydos.tables.commands import ServerGone

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
WRITERS_HEAD_START = 0.5
"""How long a table's last writer has to run its timer before any server may."""
POLL_SECONDS = 1.0
LEASE_RENEWAL_SECONDS = 2.0
DEVICE_CHECK_SECONDS = 10.0
PRUNE_SECONDS = 3600.0
_TABLES_AT_ONCE = 1000


class Upkeep:
    def __init__(self, context: Context, live_tables: LiveTables) -> None:
        self._context = context
        self._live_tables = live_tables
        self._store = context.store
        self._taking_over: set[str] = set()
        self._left_to_others: set[str] = set()
        """Stopped servers whose leases stay, so that a later release finishes clearing up."""
        self.open_tables = 0

    async def start(self, *others: tuple[float, Callable[[], Awaitable[None]]]) -> None:
        """Seats that a stopped server held are put right before any timer can run.

        `others` are further jobs, each with the seconds between its runs.
        """
        await self._hold_lease()
        await self._release_lapsed()
        await self._count_tables()
        for seconds, job in (
            (SWEEP_SECONDS, self._sweep),
            (POLL_SECONDS, self._poll),
            (LEASE_RENEWAL_SECONDS, self._hold_lease),
            (LEASE_RENEWAL_SECONDS, self._release_lapsed),
            (DEVICE_CHECK_SECONDS, self._check_devices),
            (60.0, self._count_tables),
            *others,
        ):
            self.every(seconds, job)
        self._context.background.spawn(self._repeat(self._prune, PRUNE_SECONDS, first=60.0))

    def every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        self._context.background.spawn(self._repeat(job, seconds, first=seconds))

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
                self._context.health.failed(error)
            except Exception:
                log.exception("upkeep_failed")

    async def _sweep(self) -> None:
        before = self._context.now() - (WRITERS_HEAD_START if self._context.peers.possible else 0)
        for code in await self._store.tables.overdue(before, _TABLES_AT_ONCE):
            if code not in self._taking_over:
                self._taking_over.add(code)
                self._context.background.spawn(self._take_over(code))

    async def _take_over(self, code: str) -> None:
        try:
            await self._live_tables.refresh(code, take_over=True)
        finally:
            self._taking_over.discard(code)

    async def _poll(self) -> None:
        """Catch up where a write failed, and on news from other servers that never came."""
        context, live_tables = self._context, self._live_tables
        watched = [
            live for live in live_tables.by_code.values() if live.loaded and live.connections
        ]
        behind = [live for live in watched if live.in_doubt]
        if context.peers.possible:
            saved = await self._store.tables.versions([live.code for live in watched])
            behind += [live for live in watched if saved.get(live.code, inf) > live.table.version]
        for live in behind:
            context.background.spawn(live_tables.refresh(live.code))

    async def _check_devices(self) -> None:
        if self._context.peers.possible:
            await self._live_tables.close_signed_out()

    async def _hold_lease(self) -> None:
        await self._store.database.keep_in_touch(self._live_tables.hear)
        await self._store.leases.renew(self._context.peers.own_id)
        self._context.health.succeeded()

    async def _release_lapsed(self) -> None:
        for server in await self._store.leases.lapsed(self._context.peers.own_id):
            if server in self._left_to_others:
                continue
            codes = await self._store.tables.connected_to(server)
            for start in range(0, len(codes), 100):
                await asyncio.gather(
                    *(self._release(c, server) for c in codes[start : start + 100])
                )
            if server not in self._left_to_others:
                await self._store.leases.forget(server)
            log.info("server_gone", extra={"server": server, "tables": len(codes)})

    async def _release(self, code: str, server: str) -> None:
        with suppress(NoSuchTable, Refused):
            try:
                await self._live_tables.submit(code, ServerGone(server))
            except UnknownRule:
                self._left_to_others.add(server)

    async def _count_tables(self) -> None:
        self.open_tables = await self._store.tables.count()

    async def _prune(self) -> None:
        if guests := await prune(self._store.database, self._context.now()):
            log.info("pruned", extra={"guests": guests})
