"""A table in this server's memory: its sockets, its timers, and one queue for its commands."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pusoydos.protocol import CLOSE_TABLE_CLOSED, Refused
from pusoydos.server import metrics
from pusoydos.server.live.connection import Connection
from pusoydos.store.database import Conflict, Unavailable
from pusoydos.tables import timers
from pusoydos.tables.commands import BotMove, Command, Presence, Tick
from pusoydos.tables.machine import Outcome, apply
from pusoydos.tables.messages import StateWriter, plays_edition
from pusoydos.tables.table import Phase, Table

if TYPE_CHECKING:
    from pusoydos.server.live.registry import LiveTables

log = logging.getLogger(__name__)

_ATTEMPTS = 20
_KEEP_SECONDS = 60
"""A table with no visitor stays in memory only for a timer this near. Sweeps find the rest."""


class NoSuchTable(Exception):
    """No open table has the code."""


class LiveTable:
    """No server owns a table: this is a cache of its row, changed by compare-and-set."""

    table: Table

    def __init__(self, live_tables: LiveTables, code: str) -> None:
        self.code = code
        self.connections: list[Connection] = []
        self.visitors = 0
        self.loaded = False
        self.in_doubt = True
        """The row, or who it says is connected, may differ from what is held here."""
        self._live_tables = live_tables
        self._queue = asyncio.Lock()
        self._writer = StateWriter()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0.0
        self._thinking_at: int | None = None

    async def submit(self, command: Command) -> Table:
        """Apply a command, save it, and only then announce it."""
        async with self._queue:
            await self._carry_out(command)
            return self.table

    async def refresh(self, take_over: bool = False) -> Table:
        """Catch up with the row. To take over is to run its timers, as its last writer would."""
        async with self._queue:
            if self.in_doubt or self._live_tables.shared:
                await self._reload()
            if take_over:
                self._set_timers()
            return self.table

    async def attach(self, connection: Connection) -> None:
        """Add a socket, whose first message is the state with its own arrival in it."""
        live_tables = self._live_tables
        async with self._queue:
            with suppress(Unavailable, Refused):
                await self._carry_out(
                    Presence(connection.guest, live_tables.server, connected=True)
                )
            connection.sit(self.table.seat_of(connection.guest))
            self.connections.append(connection)
            self._announce([connection])

    async def detach(self, connection: Connection) -> None:
        async with self._queue:
            self.connections.remove(connection)
            if not self._live_tables.stopping:
                await self._correct_presence()

    def broadcast(self, message: bytes) -> None:
        for connection in self.connections:
            connection.send(message)

    @property
    def is_needed(self) -> bool:
        timer_near = (
            self._timer is not None and self._timer_at < self._live_tables.now() + _KEEP_SECONDS
        )
        return self.visitors > 0 or self._thinking_at is not None or timer_near

    def stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    async def _carry_out(self, command: Command) -> None:
        live_tables, certain = self._live_tables, not self._live_tables.shared
        for _ in range(_ATTEMPTS):
            if self.in_doubt:
                await self._reload()
                certain = True
            try:
                outcome = apply(self.table, command, live_tables.now(), live_tables.house)
            except Refused:
                if certain:
                    raise
            else:
                if outcome.table is self.table and certain:
                    return
                if outcome.table is not self.table and await self._save(outcome):
                    return
            # Another server was first, or may have been: judge the command by the row.
            self.in_doubt = True
        raise Unavailable("the table keeps changing")

    async def _save(self, outcome: Outcome) -> bool:
        live_tables, before, table = self._live_tables, self.table, outcome.table
        try:
            await live_tables.store.tables.save(outcome)
        except Conflict:
            return False
        except Unavailable as error:
            self.in_doubt = True
            live_tables.health.failed(error)
            raise
        if table.step != before.step:
            metrics.MOVES.inc()
        if outcome.consequences and outcome.consequences.deal_finished:
            metrics.DEALS.inc()
            log.debug("deal_finished", extra={"match": table.match_id, "deal": table.deal_number})
        live_tables.tell_others("table", self.code, table.version)
        self._adopt(table)
        # After most moves, the timer that is set will do, and no bot has to think.
        is_covered = self._timer is not None and self._timer_at <= outcome.due_at
        if not is_covered or table.phase is not Phase.PLAYING or table.bot_on_turn():
            self._set_timers()
        if table.seats is not before.seats and self._wrong_presence():
            live_tables.spawn(self._correct_presence_later())
        return True

    async def _reload(self) -> None:
        known = self.table if self.loaded else None
        table = await self._live_tables.store.tables.load(self.code, known)
        if table is None and known is None:
            raise NoSuchTable
        self.in_doubt = False
        if table is None or table is not known:
            self._adopt(table or replace(self.table, phase=Phase.CLOSED))
            self.stop_timer()  # The timers are its last writer's to run.
        if not self._live_tables.shared:
            self._set_timers()
        if self._wrong_presence():
            self._live_tables.spawn(self._correct_presence_later())

    def _adopt(self, table: Table) -> None:
        if self.connections and table.seats is not self.table.seats:
            for connection in self.connections:
                connection.sit(table.seat_of(connection.guest))
        self.table, self.loaded = table, True
        self._announce(self.connections)

    def _announce(self, connections: list[Connection]) -> None:
        live_tables, table = self._live_tables, self.table
        if table.phase is Phase.CLOSED:
            for connection in connections:
                live_tables.spawn(connection.close(CLOSE_TABLE_CLOSED))
        elif connections:
            self._writer.update(table, live_tables.now(), live_tables.house)
            edition, state, send = plays_edition(table), self._writer.state, live_tables.outbox.add
            for connection in connections:
                send(connection, state(connection.seat, edition != connection.plays_edition))
                connection.plays_edition = edition

    def _wrong_presence(self) -> list[Presence]:
        """Where the table is mistaken about who has a socket on this server."""
        server, here = (
            self._live_tables.server,
            {connection.guest for connection in self.connections},
        )
        return [
            Presence(seat.guest, server, seat.guest in here)
            for seat in self.table.holders().values()
            if seat.guest and (server in seat.servers) != (seat.guest in here)
        ]

    async def _correct_presence(self) -> None:
        with suppress(Unavailable, Refused):  # The next reload tries again.
            for presence in self._wrong_presence():
                await self._carry_out(presence)

    async def _correct_presence_later(self) -> None:
        with self._live_tables.visit(self.code) as live:
            async with live._queue:
                if live.loaded:
                    await live._correct_presence()

    def _set_timers(self) -> None:
        live_tables, table = self._live_tables, self.table
        if table.phase is Phase.CLOSED or live_tables.stopping:
            self.stop_timer()
            return
        if self._thinking_at != table.step and (level := table.bot_on_turn()):
            self._thinking_at = table.step
            live_tables.spawn(self._play_for_bot(table, level))
        at = timers.next_timer(table, live_tables.house)[0]
        # A timer that rings early is set again, which is cheaper than moving it with every move.
        if self._timer is None or at < self._timer_at:
            self.stop_timer()
            self._timer_at = at
            delay = max(at - live_tables.now(), 0) + 0.005
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._live_tables.spawn(self._tick())

    async def _tick(self) -> None:
        with self._live_tables.visit(self.code) as live:
            await live.submit(Tick())
            live._set_timers()

    async def _play_for_bot(self, table: Table, level: str) -> None:
        live_tables, deal = self._live_tables, table.deal
        assert deal is not None
        with live_tables.visit(self.code):
            try:
                move = await live_tables.bots.choose(level, deal.view(deal.turn))
                # Thinking happens inside the delay, so its length says nothing about the hand.
                if (wait := table.since + live_tables.house.bot_delay - live_tables.now()) > 0:
                    await asyncio.sleep(wait)
                await self.submit(BotMove(table.step, move))
            finally:
                if self._thinking_at == table.step:
                    self._thinking_at = None
