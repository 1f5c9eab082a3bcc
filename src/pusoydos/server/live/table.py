"""A table in this server's memory: its sockets, its timers, and one queue for its commands."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from pusoydos.protocol import CLOSE_RESTARTING, CLOSE_TABLE_CLOSED, Refused
from pusoydos.server import metrics
from pusoydos.server.live import clashes, presence
from pusoydos.server.live.connection import Connection
from pusoydos.server.live.context import Context
from pusoydos.store.database import Conflict, Duplicate, Unavailable
from pusoydos.store.snapshots import UnknownRule
from pusoydos.tables import timers
from pusoydos.tables.changes import ChangeWriter
from pusoydos.tables.commands import BotMove, Command, Presence, Tick
from pusoydos.tables.machine import Outcome, apply
from pusoydos.tables.messages import StateWriter, plays_edition, reaction_message
from pusoydos.tables.table import Phase, Table

log = logging.getLogger(__name__)

_ATTEMPTS = 20
_KEEP_SECONDS = 60
"""A table that nobody uses stays in memory only for a timer this near. Sweeps find the rest."""


class NoSuchTable(Exception):
    """No open table has the code."""


class LiveTable:
    """No server owns a table: this is a cache of its row, changed by compare-and-set."""

    table: Table

    def __init__(self, code: str, context: Context, forget: Callable[[str], object]) -> None:
        """`forget` is called with the code once the table is no longer needed in memory."""
        self.code = code
        self.connections: list[Connection] = []
        self.loaded = False
        self.in_doubt = True
        """The row, or who it says is connected, may differ from what is held here."""
        self._context = context
        self._forget = forget
        self._uses = 0
        self._queue = asyncio.Lock()
        self._writer = StateWriter()
        self._changes: ChangeWriter | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0.0
        self._thinking_at: int | None = None

    @contextmanager
    def in_use(self) -> Iterator[LiveTable]:
        self._uses += 1
        try:
            yield self
        finally:
            self._end_use()

    async def submit(self, command: Command) -> Table:
        """Apply a command, save it, and only then announce it."""
        async with self._queue:
            await self._carry_out(command)
            return self.table

    async def refresh(self, take_over: bool = False) -> Table:
        """Catch up with the row. To take over is to run its timers, as its last writer would."""
        async with self._queue:
            if self.in_doubt or self._context.peers.possible:
                await self._reload()
            if take_over:
                self._set_timers()
            return self.table

    async def attach(self, connection: Connection) -> None:
        """Add a socket, whose first message is the state with its own arrival in it."""
        arrival = presence.arrival(connection, self._context.peers.own_id)
        async with self._queue:
            with suppress(Unavailable, Refused):
                await self._carry_out(arrival)
            connection.sit(self.table.seat_of(connection.guest))
            self.connections.append(connection)
            self._announce([connection])
            if connection.takes_changes:
                self._changes = ChangeWriter(self._writer)

    async def detach(self, connection: Connection) -> None:
        async with self._queue:
            self.connections.remove(connection)
            if not any(other.takes_changes for other in self.connections):
                self._changes = None
            if not self._context.background.stopping:
                await self._correct_presence()

    def react(self, guest: str, reaction: str) -> None:
        if self.connections and (message := reaction_message(self.table, guest, reaction)):
            for connection in self.connections:
                connection.send(message)

    def stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """The table is in use until the work ends."""
        self._uses += 1
        self._context.background.spawn(work).add_done_callback(lambda _: self._end_use())

    def _end_use(self) -> None:
        self._uses -= 1
        if self._uses or (self._timer and self._timer_at < self._context.now() + _KEEP_SECONDS):
            return
        self.stop_timer()
        self._forget(self.code)

    async def _carry_out(self, command: Command) -> None:
        context, certain = self._context, not self._context.peers.possible
        for _ in range(_ATTEMPTS):
            if self.in_doubt:
                await self._reload()
                certain = True
            try:
                outcome = apply(self.table, command, context.now(), context.house)
            except Refused:
                if certain:
                    raise
            else:
                if outcome.table is self.table and certain:
                    return
                if outcome.table is not self.table and await self._save(command, outcome):
                    return
            # Another server was first, or may have been: judge the command by the row.
            self.in_doubt = True
        raise Unavailable("the table keeps changing")

    async def _save(self, command: Command, outcome: Outcome) -> bool:
        context, before, table = self._context, self.table, outcome.table
        try:
            await context.store.tables.save(outcome)
        except Conflict:
            return False
        except Duplicate:
            if not (way := await clashes.way_round(context.store, before, command, outcome)):
                raise
            await self._carry_out(way)
            return False
        except Unavailable as error:
            self.in_doubt = True
            context.health.failed(error)
            raise
        if table.step != before.step:
            metrics.MOVES.inc()
        if outcome.consequences and outcome.consequences.deal_finished:
            metrics.DEALS.inc()
            log.debug("deal_finished", extra={"match": table.match_id, "deal": table.deal_number})
        context.peers.tell("table", self.code, table.version)
        if table.group and outcome.consequences:
            context.group_news.tell_of_table(table.group)
        self._adopt(table)
        # After most moves, the timer that is set will do, and no bot has to think.
        is_covered = self._timer is not None and self._timer_at <= outcome.due_at
        if not is_covered or table.phase is not Phase.PLAYING or table.bot_on_turn():
            self._set_timers()
        same_people = table.seats is before.seats and table.onlookers is before.onlookers
        if not same_people and self._wrong_presence():
            self._spawn(self._correct_presence_later())
        return True

    async def _reload(self) -> None:
        known = self.table if self.loaded else None
        try:
            table = await self._context.store.tables.load(self.code, known)
        except UnknownRule:
            # A newer server has set the rule. Reconnecting finds such a server, or is told why not.
            self.in_doubt = True
            self.stop_timer()
            for connection in self.connections:
                self._context.background.spawn(connection.close(CLOSE_RESTARTING))
            raise
        if table is None and known is None:
            raise NoSuchTable
        self.in_doubt = False
        if table is None or table is not known:
            self._adopt(table or replace(self.table, phase=Phase.CLOSED))
            self.stop_timer()  # The timers are its last writer's to run.
        if not self._context.peers.possible:
            self._set_timers()
        if self._wrong_presence():
            self._spawn(self._correct_presence_later())

    def _adopt(self, table: Table) -> None:
        if self.connections and table.seats is not self.table.seats:
            for connection in self.connections:
                connection.sit(table.seat_of(connection.guest))
        self.table, self.loaded = table, True
        self._announce(self.connections)

    def _announce(self, connections: list[Connection]) -> None:
        context, table = self._context, self.table
        if table.phase is Phase.CLOSED:
            for connection in connections:
                context.background.spawn(connection.close(CLOSE_TABLE_CLOSED))
        elif connections:
            self._writer.update(table, context.now(), context.house)
            state = change = self._writer.state
            if self._changes:
                self._changes.update()
                change = self._changes.change
            edition, send = plays_edition(table), context.outbox.add
            for connection in connections:
                write = change if connection.is_up_to_date else state
                with_plays = edition != connection.plays_edition
                send(connection, write(connection.seat, with_plays, connection.guest))
                connection.plays_edition = edition
                connection.is_up_to_date = connection.takes_changes

    def _wrong_presence(self) -> list[Presence]:
        return presence.corrections(self.table, self.connections, self._context.peers.own_id)

    async def _correct_presence(self) -> None:
        with suppress(Unavailable, Refused):  # The next reload tries again.
            for correction in self._wrong_presence():
                await self._carry_out(correction)

    async def _correct_presence_later(self) -> None:
        async with self._queue:
            await self._correct_presence()

    def _set_timers(self) -> None:
        context, table = self._context, self.table
        if table.phase is Phase.CLOSED or context.background.stopping:
            self.stop_timer()
            return
        if self._thinking_at != table.step and (level := table.bot_on_turn()):
            self._thinking_at = table.step
            self._spawn(self._play_for_bot(table, level))
        at = timers.next_timer(table, context.house)[0]
        # A timer that rings early is set again, which is cheaper than moving it with every move.
        if self._timer is None or at < self._timer_at:
            self.stop_timer()
            self._timer_at = at
            delay = max(at - context.now(), 0) + 0.005
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._spawn(self._tick())

    async def _tick(self) -> None:
        await self.submit(Tick())
        self._set_timers()

    async def _play_for_bot(self, table: Table, level: str) -> None:
        context, deal = self._context, table.deal
        assert deal is not None
        try:
            move = await context.bots.choose(level, deal.view(deal.turn))
            # Thinking happens inside the delay, so its length says nothing about the hand.
            if (wait := table.since + context.house.bot_delay - context.now()) > 0:
                await asyncio.sleep(wait)
            await self.submit(BotMove(table.step, move))
        finally:
            if self._thinking_at == table.step:
                self._thinking_at = None
