"""This server's live tables, and the news that it trades with other servers."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from pusoydos.protocol import CLOSE_GUEST_GONE, CLOSE_RESTARTING, Refused, reaction_message
from pusoydos.server import metrics
from pusoydos.server.live.connection import Connection, Outbox
from pusoydos.server.live.health import DatabaseHealth
from pusoydos.server.live.table import LiveTable, NoSuchTable
from pusoydos.server.workers.house_bots import HouseBots
from pusoydos.store import Store
from pusoydos.store.database import Unavailable
from pusoydos.tables.commands import Command
from pusoydos.tables.names import new_id
from pusoydos.tables.table import House, Table

log = logging.getLogger(__name__)


class LiveTables:
    def __init__(self, store: Store, house: House) -> None:
        self.store = store
        self.house = house
        self.server = new_id(house.rng)[:10]
        self.shared = store.database.shared
        self.now = store.database.now
        self.bots = HouseBots()
        self.health = DatabaseHealth()
        self.outbox = Outbox()
        self.by_code: dict[str, LiveTable] = {}
        self.stopping = False
        self._tasks: set[asyncio.Task[object]] = set()
        metrics.LIVE_TABLES.set_function(self.by_code.__len__)

    @contextmanager
    def visit(self, code: str) -> Iterator[LiveTable]:
        """The one live table for a code, kept in memory at least for the block."""
        live = self.by_code.get(code) or self.by_code.setdefault(code, LiveTable(self, code))
        live.visitors += 1
        try:
            yield live
        finally:
            live.visitors -= 1
            if not live.is_needed:
                live.stop_timer()
                del self.by_code[code]

    async def submit(self, code: str, command: Command) -> Table:
        with self.visit(code) as live:
            return await live.submit(command)

    async def refresh(self, code: str, take_over: bool = False) -> Table:
        with self.visit(code) as live:
            return await live.refresh(take_over)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Run work that nobody waits for. What it leaves undone, a later sweep finds."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, (Refused, NoSuchTable, Unavailable)):
            log.error("task_failed", exc_info=error)

    def tell_others(self, *news: object) -> None:
        if self.shared:
            self.store.database.publish(" ".join(map(str, (self.server, *news))))

    def hear(self, news: str) -> None:
        match news.split():
            case [server, *_] if server == self.server:
                pass
            case [_, "table", code, version] if live := self.by_code.get(code):
                if not live.loaded or live.table.version < int(version):
                    self.spawn(self.refresh(code))
            case [_, "react", code, seat, reaction] if live := self.by_code.get(code):
                live.broadcast(reaction_message(int(seat), reaction))
            case [_, "end", session]:
                self._close_session(session)

    def end_session(self, session: str) -> None:
        """Close every socket that was opened with a token that no longer works."""
        self.tell_others("end", session)
        self._close_session(session)

    def _close_session(self, session: str) -> None:
        for connection in self._connections():
            if connection.session == session:
                self.spawn(connection.close(CLOSE_GUEST_GONE))

    def _connections(self) -> list[Connection]:
        return [connection for live in self.by_code.values() for connection in live.connections]

    async def close(self) -> None:
        """Stop the timers and send everyone to reconnect. Every table is already saved."""
        self.stopping = True
        for live in self.by_code.values():
            live.stop_timer()
        for task in self._tasks:
            task.cancel()
        closing = [connection.close(CLOSE_RESTARTING) for connection in self._connections()]
        await asyncio.gather(*self._tasks, *closing, return_exceptions=True)
        self.bots.close()
