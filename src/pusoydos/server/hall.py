"""This server's rooms, and the news that it trades with other servers."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from pusoydos.protocol import CLOSE_GUEST_GONE, CLOSE_RESTARTING, Refused, reaction_message
from pusoydos.server import metrics
from pusoydos.server.health import Health
from pusoydos.server.house_bots import HouseBots
from pusoydos.server.link import Link, Post
from pusoydos.server.room import NoSuchTable, Room
from pusoydos.store import Store
from pusoydos.store.database import Unavailable
from pusoydos.tables.commands import Command
from pusoydos.tables.names import new_id
from pusoydos.tables.table import House, Table

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store, house: House) -> None:
        self.store = store
        self.house = house
        self.server = new_id(house.rng)[:10]
        self.shared = store.database.shared
        self.now = store.database.now
        self.bots = HouseBots()
        self.health = Health()
        self.post = Post()
        self.rooms: dict[str, Room] = {}
        self.stopping = False
        self._tasks: set[asyncio.Task[object]] = set()
        metrics.ROOMS.set_function(self.rooms.__len__)

    @contextmanager
    def visit(self, code: str) -> Iterator[Room]:
        """The one room for a code, kept in memory at least for the block."""
        room = self.rooms.get(code) or self.rooms.setdefault(code, Room(self, code))
        room.visitors += 1
        try:
            yield room
        finally:
            room.visitors -= 1
            if not room.is_needed:
                room.stop_timer()
                del self.rooms[code]

    async def submit(self, code: str, command: Command) -> Table:
        with self.visit(code) as room:
            return await room.submit(command)

    async def refresh(self, code: str, take_over: bool = False) -> Table:
        with self.visit(code) as room:
            return await room.refresh(take_over)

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
            case [_, "table", code, version] if room := self.rooms.get(code):
                if not room.loaded or room.table.version < int(version):
                    self.spawn(self.refresh(code))
            case [_, "react", code, seat, reaction] if room := self.rooms.get(code):
                room.broadcast(reaction_message(int(seat), reaction))
            case [_, "end", session]:
                self._close_session(session)

    def end_session(self, session: str) -> None:
        """Close every socket that was opened with a token that no longer works."""
        self.tell_others("end", session)
        self._close_session(session)

    def _close_session(self, session: str) -> None:
        for link in self._links():
            if link.session == session:
                self.spawn(link.close(CLOSE_GUEST_GONE))

    def _links(self) -> list[Link]:
        return [link for room in self.rooms.values() for link in room.links]

    async def close(self) -> None:
        """Stop the timers and send everyone to reconnect. Every table is already saved."""
        self.stopping = True
        for room in self.rooms.values():
            room.stop_timer()
        for task in self._tasks:
            task.cancel()
        closing = [link.close(CLOSE_RESTARTING) for link in self._links()]
        await asyncio.gather(*self._tasks, *closing, return_exceptions=True)
        self.bots.close()
