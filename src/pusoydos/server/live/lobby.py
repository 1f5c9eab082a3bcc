"""Getting a guest to a table: opening one, sharing a quick one, or joining by code."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from pusoydos.protocol import Refused, TableKind
from pusoydos.server.live.context import Context
from pusoydos.server.live.registry import LiveTables
from pusoydos.server.live.table import NoSuchTable
from pusoydos.server.live.upkeep import Upkeep
from pusoydos.store.database import Duplicate, Unavailable
from pusoydos.store.guests import Guest
from pusoydos.tables.commands import Join, Leave, StepBack
from pusoydos.tables.daily import Day
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.machine import open_table
from pusoydos.tables.names import new_code
from pusoydos.tables.settings import Settings, house_levels, lobby_name
from pusoydos.tables.table import Phase, Table

MAX_OPEN_TABLES = 100_000
MAX_SEATS_A_GUEST = 20
COUNT_SECONDS = 2
_ATTEMPTS = 50


class Lobby:
    def __init__(
        self, context: Context, live_tables: LiveTables, upkeep: Upkeep, limited: bool
    ) -> None:
        self._context = context
        self._live_tables = live_tables
        self._tables = context.store.tables
        self._upkeep = upkeep
        self._limited = limited
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._playing, self._counted_at = 0, 0.0

    async def seat(
        self, guest: Guest, kind: TableKind, settings: Settings, group: str | None = None
    ) -> Table:
        await self._check_seat_limit(guest)
        for level in house_levels(kind, settings):
            self.expect_bot(level)
        # The database allows one waiting table a lobby, so of two servers that race to open it,
        # one loses, tries again and joins. A code that is taken is tried again in the same way.
        for _ in range(_ATTEMPTS):
            with suppress(Duplicate, NoSuchTable):
                if KINDS[kind].among_strangers:
                    table = await self._seat_with_strangers(guest, kind, settings)
                else:
                    table = await self._open(guest, kind, settings, group)
                # The guest can leave from another tab before the seat is read back.
                if table and table.seat_of(guest.id) is not None:
                    return table
        raise Unavailable("no table could be opened")

    async def seat_for_day(
        self, guest: Guest, kind: TableKind, settings: Settings, day: Day
    ) -> Table:
        """Begin or resume the guest's one try. Of two tabs that race, the loser resumes."""
        for _ in range(_ATTEMPTS):
            with suppress(Duplicate, NoSuchTable):
                if not (own := await self._context.store.daily.of_guest(guest.id, day.date)):
                    await self._check_seat_limit(guest)
                    table = await self._open(guest, kind, settings, day=day)
                elif own.resumable_at:
                    table = await self._live_tables.refresh(own.resumable_at)
                else:
                    raise Refused("daily_over", "you have had your try at today's deals")
                if table.seat_of(guest.id) is not None:
                    return table
        raise Unavailable("no table could be opened")

    async def join(self, guest: Guest, code: str, or_queue: bool = False) -> Table:
        await self._check_seat_limit(guest, code)
        try:
            return await self._live_tables.submit(code, _joining(guest, or_queue))
        except Duplicate:
            raise seated_elsewhere(await self._tables.staked_by(guest.id)) from None

    async def queue(self, guest: Guest, table: Table) -> Table:
        """Wait for a seat. At a quick table, that gives up the wait at another."""
        other = await self._tables.staked_by(guest.id) if table.for_chips else None
        if other is None or other == table.code:
            return await self.join(guest, table.code, or_queue=True)
        with suppress(NoSuchTable):
            held = await self._live_tables.refresh(other)
            if held.phase is not Phase.WAITING or not table.traits.among_strangers:
                raise seated_elsewhere(other)
        # In this order, so that a guest whom the queue refuses keeps what they had.
        queued = await self.join(guest, table.code, or_queue=True)
        try:
            with suppress(NoSuchTable):
                await self._live_tables.submit(other, Leave(guest.id, if_free=True))
        except Refused as refused:
            if refused.code == "deal_staked":
                await self._live_tables.submit(table.code, StepBack(guest.id))
                raise seated_elsewhere(other) from None
        return queued

    async def offer(self, guest: Guest, table: Table) -> str | None:
        """A running quick table, for a guest who waits alone at this one."""
        alone = [seat.guest for seat in table.holders().values()] == [guest.id]
        if not (alone and table.traits.among_strangers and table.phase is Phase.WAITING):
            return None
        return await self._tables.vacancy_in(lobby_name(table.settings))

    async def people_playing(self) -> int:
        if (now := self._context.now()) >= self._counted_at + COUNT_SECONDS:
            self._counted_at = now
            self._playing = await self._tables.people_playing()
        return self._playing

    async def staked_elsewhere(self, table: Table, asker: str) -> Refused:
        """The refusal for a match that cannot start, naming who is playing for chips elsewhere."""
        holders = sorted(table.holders().values(), key=lambda seat: seat.guest != asker)
        for guest, name in [(p.guest, p.label) for p in (*holders, *table.queue)]:
            if guest and await self._tables.staked_by(guest) not in (None, table.code):
                message = f"{name} is already playing for chips at another table"
                return Refused("seated_elsewhere", message, name=name)
        return seated_elsewhere(None)

    def expect_bot(self, level: str) -> None:
        if self._context.bots.needs_warming(level):
            self._context.background.spawn(self._context.bots.warm_up(level))

    async def _seat_with_strangers(
        self, guest: Guest, kind: TableKind, settings: Settings
    ) -> Table | None:
        if code := await self._tables.staked_by(guest.id):
            held = await self._live_tables.refresh(code)
            if (held.kind, held.settings) == (kind, settings):
                return held
            raise seated_elsewhere(code)
        lobby = lobby_name(settings)
        async with self._locks[lobby]:
            if not (code := await self._tables.waiting_in(lobby)):
                return await self._open(guest, kind, settings)
            with suppress(Refused):  # It filled or closed just now.
                return await self._live_tables.submit(code, _joining(guest))
        return None

    async def _open(
        self,
        guest: Guest,
        kind: TableKind,
        settings: Settings,
        group: str | None = None,
        day: Day | None = None,
    ) -> Table:
        context = self._context
        if self._limited and self._upkeep.open_tables >= MAX_OPEN_TABLES:
            raise Refused("unavailable", f"the site is full: {MAX_OPEN_TABLES} tables are open")
        code = new_code(context.house.rng)
        first, now = _joining(guest), context.now()
        await self._tables.save(
            open_table(code, kind, settings, first, now, context.house, group, day)
        )
        self._upkeep.open_tables += 1
        return await self._live_tables.refresh(code, take_over=True)

    async def _check_seat_limit(self, guest: Guest, code: str | None = None) -> None:
        """At the limit on seats, a forgotten practice table gives way; otherwise, refuse."""
        if not self._limited:
            return
        # Loading a table replays its deal, so the codes alone settle it where they can.
        if len(await self._tables.of_guest(guest.id)) < MAX_SEATS_A_GUEST:
            return
        held = await self._tables.resumable_by(guest.id)
        if len(held) < MAX_SEATS_A_GUEST or any(table.code == code for table in held):
            return
        for table in reversed(held):
            if table.traits.disposable and not table.seat(0).servers:
                with suppress(NoSuchTable, Refused):
                    await self._live_tables.submit(table.code, Leave(guest.id))
                return
        raise Refused("too_many_tables", f"a guest may hold {MAX_SEATS_A_GUEST} seats: leave one")


def _joining(guest: Guest, or_queue: bool = False) -> Join:
    return Join(guest.id, guest.name, guest.is_program, or_queue, guest.face)


def seated_elsewhere(code: str | None) -> Refused:
    where = {"table": code} if code else {}
    return Refused("seated_elsewhere", "you are already playing for chips at a table", **where)
