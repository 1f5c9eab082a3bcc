"""A table in this server's memory: its sockets, its timers, and one queue for its commands."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pusoydos.protocol import CLOSE_TABLE_CLOSED, Refused
from pusoydos.server import metrics
from pusoydos.server.link import Link
from pusoydos.store.database import Conflict, Unavailable
from pusoydos.tables import timers
from pusoydos.tables.commands import BotMove, Command, Presence, Tick
from pusoydos.tables.machine import Outcome, apply
from pusoydos.tables.messages import StateWriter, plays_edition
from pusoydos.tables.table import Phase, Table

if TYPE_CHECKING:
    from pusoydos.server.hall import Hall

log = logging.getLogger(__name__)

_ATTEMPTS = 20
_KEEP_SECONDS = 60
"""A table with no visitor stays in memory only for a timer this near. Sweeps find the rest."""


class NoSuchTable(Exception):
    """No open table has the code."""


class Room:
    """No server owns a table: this is a cache of its row, changed by compare-and-set."""

    table: Table

    def __init__(self, hall: Hall, code: str) -> None:
        self.code = code
        self.links: list[Link] = []
        self.visitors = 0
        self.loaded = False
        self.in_doubt = True
        """The row, or who it says is connected, may differ from what is held here."""
        self._hall = hall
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
            if self.in_doubt or self._hall.shared:
                await self._reload()
            if take_over:
                self._set_timers()
            return self.table

    async def attach(self, link: Link) -> None:
        """Add a socket, whose first message is the state with its own arrival in it."""
        hall = self._hall
        async with self._queue:
            with suppress(Unavailable, Refused):
                await self._carry_out(Presence(link.guest, hall.server, connected=True))
            link.sit(self.table.seat_of(link.guest))
            self.links.append(link)
            self._announce([link])

    async def detach(self, link: Link) -> None:
        async with self._queue:
            self.links.remove(link)
            if not self._hall.stopping:
                await self._correct_presence()

    def broadcast(self, message: bytes) -> None:
        for link in self.links:
            link.send(message)

    @property
    def is_needed(self) -> bool:
        timer_near = self._timer is not None and self._timer_at < self._hall.now() + _KEEP_SECONDS
        return self.visitors > 0 or self._thinking_at is not None or timer_near

    def stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    async def _carry_out(self, command: Command) -> None:
        hall, certain = self._hall, not self._hall.shared
        for _ in range(_ATTEMPTS):
            if self.in_doubt:
                await self._reload()
                certain = True
            try:
                outcome = apply(self.table, command, hall.now(), hall.house)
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
        hall, before, table = self._hall, self.table, outcome.table
        try:
            await hall.store.tables.save(outcome)
        except Conflict:
            return False
        except Unavailable as error:
            self.in_doubt = True
            hall.health.failed(error)
            raise
        if table.step != before.step:
            metrics.MOVES.inc()
        if outcome.consequences and outcome.consequences.deal_finished:
            metrics.DEALS.inc()
            log.debug("deal_finished", extra={"match": table.match_id, "deal": table.deal_number})
        hall.tell_others("table", self.code, table.version)
        self._adopt(table)
        # After most moves, the timer that is set will do, and no bot has to think.
        is_covered = self._timer is not None and self._timer_at <= outcome.due_at
        if not is_covered or table.phase is not Phase.PLAYING or table.bot_on_turn():
            self._set_timers()
        if table.seats is not before.seats and self._wrong_presence():
            hall.spawn(self._correct_presence_later())
        return True

    async def _reload(self) -> None:
        known = self.table if self.loaded else None
        table = await self._hall.store.tables.load(self.code, known)
        if table is None and known is None:
            raise NoSuchTable
        self.in_doubt = False
        if table is None or table is not known:
            self._adopt(table or replace(self.table, phase=Phase.CLOSED))
            self.stop_timer()  # The timers are its last writer's to run.
        if not self._hall.shared:
            self._set_timers()
        if self._wrong_presence():
            self._hall.spawn(self._correct_presence_later())

    def _adopt(self, table: Table) -> None:
        if self.links and table.seats is not self.table.seats:
            for link in self.links:
                link.sit(table.seat_of(link.guest))
        self.table, self.loaded = table, True
        self._announce(self.links)

    def _announce(self, links: list[Link]) -> None:
        hall, table = self._hall, self.table
        if table.phase is Phase.CLOSED:
            for link in links:
                hall.spawn(link.close(CLOSE_TABLE_CLOSED))
        elif links:
            self._writer.update(table, hall.now(), hall.house)
            edition, state, send = plays_edition(table), self._writer.state, hall.post.add
            for link in links:
                send(link, state(link.seat, edition != link.plays_edition))
                link.plays_edition = edition

    def _wrong_presence(self) -> list[Presence]:
        """Where the table is mistaken about who has a socket on this server."""
        server, here = self._hall.server, {link.guest for link in self.links}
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
        with self._hall.visit(self.code) as room:
            async with room._queue:
                if room.loaded:
                    await room._correct_presence()

    def _set_timers(self) -> None:
        hall, table = self._hall, self.table
        if table.phase is Phase.CLOSED or hall.stopping:
            self.stop_timer()
            return
        if self._thinking_at != table.step and (level := table.bot_on_turn()):
            self._thinking_at = table.step
            hall.spawn(self._play_for_bot(table, level))
        at = timers.next_timer(table, hall.house)[0]
        # A timer that rings early is set again, which is cheaper than moving it with every move.
        if self._timer is None or at < self._timer_at:
            self.stop_timer()
            self._timer_at = at
            delay = max(at - hall.now(), 0) + 0.005
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._hall.spawn(self._tick())

    async def _tick(self) -> None:
        with self._hall.visit(self.code) as room:
            await room.submit(Tick())
            room._set_timers()

    async def _play_for_bot(self, table: Table, level: str) -> None:
        hall, deal = self._hall, table.deal
        assert deal is not None
        with hall.visit(self.code):
            try:
                move = await hall.bots.choose(level, deal.view(deal.turn))
                # Thinking happens inside the delay, so its length says nothing about the hand.
                if (wait := table.since + hall.house.bot_delay - hall.now()) > 0:
                    await asyncio.sleep(wait)
                await self.submit(BotMove(table.step, move))
            finally:
                if self._thinking_at == table.step:
                    self._thinking_at = None
