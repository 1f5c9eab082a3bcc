"""Changing groups, and running their nights. As with tables, no server owns one."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from weakref import WeakValueDictionary

from pusoydos.groups import commands, machine, membership, tabling
from pusoydos.groups.commands import Command, Count, Join, Tick
from pusoydos.groups.group import MAX_GROUPS_A_GUEST, Group, no_such_group
from pusoydos.groups.night import Reports
from pusoydos.protocol import Refused
from pusoydos.server.live.context import Context
from pusoydos.server.live.registry import LiveTables
from pusoydos.server.live.reruns import Reruns
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.database import Conflict, Duplicate, Unavailable
from pusoydos.store.groups import Loaded
from pusoydos.tables import commands as table_commands

SWEEP_SECONDS = 1.0
OUTAGE_SECONDS = 15
"""A gap this long between two sweeps means that the site was down."""
_ATTEMPTS = 50


class LiveGroups:
    def __init__(self, context: Context, live_tables: LiveTables) -> None:
        self._context = context
        self._live_tables = live_tables
        self._groups = context.store.groups
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tending = Reruns(context.background, self.tend, pause=0.1)
        self._up_since = self._swept_at = context.now()
        context.group_news.on_own_table.append(self._tending.ask)

    async def found(self, name: str, founder: Join) -> Group:
        for _ in range(_ATTEMPTS):
            outcome = machine.found(name, founder, self._context.now(), self._context.house.rng)
            if await self._save(outcome):
                return outcome.group
            await self._check_may_join(founder.guest)
        raise Unavailable("no group could be made")

    async def current(self, key: str) -> Group | None:
        """The open group with this id or code, with every finished deal counted."""
        loaded = await self._groups.load(key)
        if loaded and loaded.is_behind:
            with suppress(Unavailable):  # A full disk must not lock readers out.
                async with self._queue(loaded.group.id):
                    loaded = await self._counted(loaded.group.id)
        return None if loaded is None or loaded.group.is_closed else loaded.group

    async def with_tables(self, group_id: str) -> tuple[Group, Reports]:
        """The group and its tables as they were at one moment, with their deals counted."""
        async with self._queue(group_id):
            for _ in range(_ATTEMPTS):
                loaded = await self._counted(group_id)
                if loaded is None or loaded.group.is_closed:
                    raise no_such_group()
                if (reports := await self._groups.reports(loaded.group)) is not None:
                    return loaded.group, reports
        raise Unavailable("the group keeps changing")

    async def submit(self, group_id: str, command: Command) -> Group:
        """Apply a command and save it; then see to what it means for the group's tables."""
        async with self._queue(group_id):
            group = await self._carry_out(group_id, command)
        with suppress(Unavailable, Refused):  # The sweep will.
            await self.tend(group_id)
        return group

    async def tell_of(self, guest: str, command: commands.Rename | commands.Forget) -> None:
        for group_id in await self._groups.naming(guest):
            with suppress(Refused):  # It has closed.
                await self.submit(group_id, command)

    async def note_visit(self, group: Group, guest: str) -> Group:
        if not membership.is_noted(group, guest, self._context.now()):
            with suppress(Unavailable):
                return await self.submit(group.id, commands.Visit(guest))
        return group

    async def sweep(self) -> None:
        overdue = await self._groups.overdue(self._context.now())
        self._up_since, self._swept_at = self._running_since(), self._context.now()
        for group_id in overdue:
            self._tending.ask(group_id)

    async def tend(self, group_id: str) -> None:
        """Do whatever is due. It works from the rows alone, so it also finishes after a crash."""
        async with self._queue(group_id):
            for _ in range(_ATTEMPTS):
                loaded = await self._counted(group_id)
                if loaded is None or loaded.group.is_closed:
                    return await self._clear_away(group_id)
                group, due_at = loaded.group, machine.due_at(loaded.group)
                if (reports := await self._groups.reports(group)) is None:
                    continue
                for code, correction in tabling.corrections(group, reports):
                    await self._tell_table(code, correction)
                if due_at <= self._context.now():
                    outcome = await self._apply(group, Tick(reports, self._running_since()))
                    if outcome.group is not group:
                        await self._save(outcome)
                        continue
                if due_at != loaded.due_at:
                    await self._groups.rest(group, due_at)
                    self._context.group_news.hear(group_id)  # In case another process changed it.
                return None
        return None

    def _running_since(self) -> float:
        now = self._context.now()
        return self._up_since if now < self._swept_at + OUTAGE_SECONDS else now

    def _queue(self, group_id: str) -> asyncio.Lock:
        return self._queues.setdefault(group_id, asyncio.Lock())

    async def _carry_out(self, group_id: str, command: Command) -> Group:
        for _ in range(_ATTEMPTS):
            if (loaded := await self._counted(group_id)) is None:
                raise no_such_group()
            outcome = await self._apply(loaded.group, command)
            if outcome.group is loaded.group or await self._save(outcome):
                return outcome.group
            if isinstance(command, Join) and not loaded.group.has_member(command.guest):
                await self._check_may_join(command.guest)
        raise Unavailable("the group keeps changing")

    async def _counted(self, group_id: str) -> Loaded | None:
        """Deals are counted before any command, so that each falls in its own season."""
        for _ in range(_ATTEMPTS):
            loaded = await self._groups.load(group_id)
            if loaded is None or loaded.group.is_closed or not loaded.is_behind:
                return loaded
            if deals := await self._groups.uncounted(group_id):
                await self._save(await self._apply(loaded.group, Count([*deals.values()])), deals)
        raise Unavailable("the group keeps changing")

    async def _apply(self, group: Group, command: Command) -> machine.Outcome:
        # Seating a large night on the event loop would hold up every table.
        now, house = self._context.now(), self._context.house
        return await asyncio.to_thread(machine.apply, group, command, now, house)

    async def _save(self, outcome: machine.Outcome, counted: Collection[int] = ()) -> bool:
        try:
            await self._groups.save(outcome, counted)
        except (Conflict, Duplicate):
            return False
        self._context.group_news.tell(outcome.group.id)
        return True

    async def _check_may_join(self, guest: str) -> None:
        if await self._context.store.guests.is_deleted(guest):
            raise Refused("unauthorized", "this guest has been deleted")
        if len(await self._groups.joined_by(guest)) >= MAX_GROUPS_A_GUEST:
            message = f"a guest may be in {MAX_GROUPS_A_GUEST} groups: leave one"
            raise Refused("too_many_groups", message)

    async def _clear_away(self, group_id: str) -> None:
        self._context.group_news.hear(group_id)
        for code in await self._groups.table_codes(group_id):
            await self._tell_table(code, table_commands.Close())
        if not await self._groups.table_codes(group_id):
            await self._groups.erase(group_id)

    async def _tell_table(self, code: str, command: table_commands.Command) -> None:
        with suppress(NoSuchTable, Refused):  # It has closed.
            await self._live_tables.submit(code, command)
