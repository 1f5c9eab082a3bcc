"""Groups: loading them, and saving each change with all that follows from it."""

from collections import OrderedDict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from pusoydos.groups.group import MAX_GROUPS_A_GUEST, Group
from pusoydos.groups.machine import Outcome
from pusoydos.store import guests, rivalries, tables
from pusoydos.store.database import Database, Step
from pusoydos.tables.reports import DealReport, TableReport

DEALS_AT_ONCE = 100
_GROUPS_IN_MEMORY = 256
_GROUPS = msgspec.json.Decoder(Group)
_TABLE_REPORTS = msgspec.json.Decoder(TableReport)
_DEAL_REPORTS = msgspec.json.Decoder(DealReport)

_IS_BEHIND = "EXISTS (SELECT 1 FROM uncounted_deals WHERE group_id = groups.id)"
_MEMBERSHIPS = "FROM group_people WHERE guest_id = ? AND is_member"
_HAS_ROOM = f"UPDATE guests SET chips = chips WHERE id = ? AND (SELECT COUNT(*) {_MEMBERSHIPS}) < ?"
_TIE = """
INSERT INTO group_people (guest_id, group_id, is_member) VALUES (?, ?, ?)
ON CONFLICT (guest_id, group_id) DO UPDATE SET is_member = excluded.is_member
"""


class Loaded(NamedTuple):
    group: Group
    due_at: float
    is_behind: bool
    """Deals have finished that it has not counted."""


class Groups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: OrderedDict[str, Group] = OrderedDict()
        """By id. Each is checked against its row's version whenever it is used."""

    async def load(self, key: str) -> Loaded | None:
        """By its id, or by its code."""
        rows = await self._database.read(
            f"SELECT id, version, due_at, {_IS_BEHIND} FROM groups WHERE id = ? OR code = ?",
            key,
            key,
        )
        if not rows:
            return None
        [(group_id, version, due_at, is_behind)] = rows
        if (group := self._known.get(group_id)) is None or group.version != version:
            rows = await self._database.read("SELECT state FROM groups WHERE id = ?", group_id)
            if not rows:
                return None
            group = _GROUPS.decode(rows[0][0])
        self._remember(group)
        return Loaded(group, due_at, bool(is_behind))

    async def save(self, outcome: Outcome, counted: Collection[int] = ()) -> None:
        """One transaction. `Conflict` if the group moved on; `Duplicate` if a code is taken."""
        struck_off = "DELETE FROM uncounted_deals WHERE id = ?"
        await self._database.write(
            [
                _row_step(outcome.group),
                *_people_steps(outcome.before, outcome.group),
                *(Step(struck_off, (key,), must_change=True) for key in counted),
                *rivalries.steps(outcome),
                *tables.opening_steps(outcome.tables),
            ]
        )
        self._remember(outcome.group)

    async def reports(self, group: Group) -> dict[str, TableReport] | None:
        """Its open tables, oldest first. None if the group has changed since it was loaded, or has
        a deal to count, so that no table is seen to end before its last deal is in."""
        rows = await self._database.read(
            "SELECT group_tables.code, report FROM groups LEFT JOIN group_tables ON group_id = id "
            f"WHERE id = ? AND version = ? AND NOT {_IS_BEHIND} "
            "ORDER BY opened_at, group_tables.code",
            group.id,
            group.version,
        )
        return {code: _TABLE_REPORTS.decode(text) for code, text in rows if code} if rows else None

    async def uncounted(self, group: str) -> dict[int, DealReport]:
        sql = "SELECT id, report FROM uncounted_deals WHERE group_id = ? ORDER BY id LIMIT ?"
        rows = await self._database.read(sql, group, DEALS_AT_ONCE)
        return {key: _DEAL_REPORTS.decode(text) for key, text in rows}

    async def overdue(self, now: float) -> list[str]:
        rows = await self._database.read(
            "SELECT id FROM groups WHERE due_at <= ? UNION SELECT group_id FROM uncounted_deals",
            now,
        )
        return [group for (group,) in rows]

    async def rest(self, group: Group, due_at: float) -> None:
        """Note that this version needs nothing more until a time."""
        sql = "UPDATE groups SET due_at = ? WHERE id = ? AND version = ?"
        await self._database.write([Step(sql, (due_at, group.id, group.version))])

    async def table_codes(self, group: str) -> list[str]:
        sql = "SELECT code FROM group_tables WHERE group_id = ?"
        return [code for (code,) in await self._database.read(sql, group)]

    async def erase(self, group: str) -> None:
        """Delete what is left of a group that has closed."""
        await rivalries.forget(self._database, group)
        await self._database.write(
            [
                Step("DELETE FROM groups WHERE id = ?", (group,)),
                Step("DELETE FROM uncounted_deals WHERE group_id = ?", (group,)),
                Step("DELETE FROM group_visits WHERE group_id = ?", (group,)),
                Step("DELETE FROM reports WHERE subject = ?", (group,)),
            ]
        )
        self._known.pop(group, None)

    async def joined_by(self, guest: str) -> list[str]:
        rows = await self._database.read(f"SELECT group_id {_MEMBERSHIPS}", guest)
        return [group for (group,) in rows]

    async def naming(self, guest: str) -> list[str]:
        """Every group that holds the guest's name."""
        sql = "SELECT group_id FROM group_people WHERE guest_id = ?"
        return [group for (group,) in await self._database.read(sql, guest)]

    async def has_member(self, group: str, guest: str) -> bool:
        sql = f"SELECT 1 {_MEMBERSHIPS} AND group_id = ?"
        return bool(await self._database.read(sql, guest, group))

    async def shows_up_to(self, match: str, guest: str) -> int | None:
        """Of the match of a group that the guest is not in, the last deal that they played, or 0.
        None for any other match."""
        rows = await self._database.read(
            "SELECT (SELECT COALESCE(MAX(number), 0) "
            "FROM deal_seats JOIN match_seats USING (match_id, seat, first_deal) "
            "WHERE match_id = id AND guest_id = ? AND (own OR deal_seats.chips <> 0)) "
            "FROM matches WHERE id = ? AND group_id IS NOT NULL "
            f"AND group_id NOT IN (SELECT group_id {_MEMBERSHIPS})",
            guest,
            match,
            guest,
        )
        return rows[0][0] if rows else None

    async def rivalries(self, group: Group, guest: str) -> list[rivalries.Rivalry]:
        return await rivalries.of_guest(self._database, group, guest)

    async def forget_past_rivalries(self, group: Group) -> None:
        await rivalries.forget(self._database, group.id, group.season.number)

    async def visitors(self, group: str) -> Sequence[tuple[str, str]]:
        """Each guest who has the group's page open, with the server that holds their socket."""
        rows = await self._database.read(
            "SELECT guest_id, server FROM group_visits JOIN leases USING (server) "
            "WHERE group_id = ? AND expires_at > ?",
            group,
            self._database.now(),
        )
        return [(guest, server) for guest, server in rows]

    async def note_visitors(
        self, group: str, server: str, arrived: Collection[str], gone: Collection[str]
    ) -> None:
        add = "INSERT INTO group_visits VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        drop = "DELETE FROM group_visits WHERE group_id = ? AND server = ? AND guest_id = ?"
        changes = [*((add, guest) for guest in arrived), *((drop, guest) for guest in gone)]
        await self._database.write([Step(sql, (group, server, guest)) for sql, guest in changes])

    def _remember(self, group: Group) -> None:
        self._known[group.id] = group
        self._known.move_to_end(group.id)
        if len(self._known) > _GROUPS_IN_MEMORY:
            self._known.popitem(last=False)


def _row_step(group: Group) -> Step:
    row = group.code, group.version, msgspec.json.encode(group).decode(), group.id
    if group.version == 1:
        return Step(
            "INSERT INTO groups (code, version, state, id, due_at) VALUES (?, ?, ?, ?, 0)", row
        )
    return Step(
        "UPDATE groups SET code = ?, version = ?, state = ?, due_at = 0 "
        "WHERE id = ? AND version = ?",
        (*row, group.version - 1),
        must_change=True,
    )


def _people_steps(before: Group, group: Group) -> list[Step]:
    if group.people is before.people:
        return []
    forget = "DELETE FROM group_people WHERE guest_id = ? AND group_id = ?"
    steps = [
        Step(forget, (guest, group.id)) for guest in before.people.keys() - group.people.keys()
    ]
    for guest, person in group.people.items():
        if person.is_member == before.has_member(guest):
            continue
        if person.is_member:
            # With the guest locked, two of their tabs cannot both take their last place.
            steps += [guests.lock(guest), Step(_HAS_ROOM, (guest, guest, MAX_GROUPS_A_GUEST), True)]
        steps.append(Step(_TIE, (guest, group.id, person.is_member)))
    return steps
