"""This server's live tables: one for each code, for as long as it is needed."""

import asyncio
from contextlib import AbstractContextManager

from pusoydos.protocol import CLOSE_GUEST_GONE, CLOSE_RESTARTING
from pusoydos.server import metrics
from pusoydos.server.live.connection import Connection
from pusoydos.server.live.context import Context
from pusoydos.server.live.table import LiveTable
from pusoydos.tables.commands import Command
from pusoydos.tables.table import Table


class LiveTables:
    def __init__(self, context: Context) -> None:
        self.by_code: dict[str, LiveTable] = {}
        self.other_connections: set[Connection] = set()
        """Sockets that are no table's, but close as theirs do: on signing out, and on stopping."""
        self._context = context
        metrics.LIVE_TABLES.set_function(self.by_code.__len__)

    def use(self, code: str) -> AbstractContextManager[LiveTable]:
        """The one live table for a code, kept in memory at least for the block."""
        if code not in self.by_code:
            self.by_code[code] = LiveTable(code, self._context, forget=self.by_code.pop)
        return self.by_code[code].in_use()

    async def submit(self, code: str, command: Command) -> Table:
        with self.use(code) as live:
            return await live.submit(command)

    async def refresh(self, code: str, take_over: bool = False) -> Table:
        with self.use(code) as live:
            return await live.refresh(take_over)

    def hear(self, news: str) -> None:
        match self._context.peers.read(news):
            case ["table", code, version] if live := self.by_code.get(code):
                if not live.loaded or live.table.version < int(version):
                    self._context.background.spawn(self.refresh(code))
            case ["react", code, guest, reaction] if live := self.by_code.get(code):
                live.react(guest, reaction)
            case ["group", group]:
                self._context.group_news.hear(group)
            case ["end", owner]:
                self._close_sockets({owner})

    def end(self, *owners: str) -> None:
        """Close the sockets of these devices or guests, by their ids, on every server."""
        for owner in owners:
            self._context.peers.tell("end", owner)
            self._close_sockets({owner})

    async def close_signed_out(self) -> None:
        """For a device that was signed out on another server, whose news never came."""
        devices = list({connection.device for connection in self._connections()})
        self._close_sockets(await self._context.store.devices.signed_out(devices))

    def _close_sockets(self, owners: set[str]) -> None:
        for connection in self._connections():
            if connection.device in owners or connection.guest in owners:
                self._context.background.spawn(connection.close(CLOSE_GUEST_GONE))

    def _connections(self) -> list[Connection]:
        at_tables = (
            connection for live in self.by_code.values() for connection in live.connections
        )
        return [*at_tables, *self.other_connections]

    async def close(self) -> None:
        """Stop the timers and send everyone to reconnect. Every table is already saved."""
        cancelled = self._context.background.stop()
        for live in self.by_code.values():
            live.stop_timer()
        closing = [connection.close(CLOSE_RESTARTING) for connection in self._connections()]
        await asyncio.gather(*cancelled, *closing, return_exceptions=True)
