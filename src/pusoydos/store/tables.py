"""Open tables: loading them, and saving each change with all that follows from it."""

import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from pusoydos.store import daily, group_reports, ledger, recording, snapshots
from pusoydos.store.database import Advance, Database, Step
from pusoydos.store.guests import IDLE_SECONDS
from pusoydos.store.ratings import Ratings
from pusoydos.tables.consequences import Consequences, Listing
from pusoydos.tables.machine import Outcome
from pusoydos.tables.settings import lobby_name
from pusoydos.tables.table import Phase, Table

log = logging.getLogger(__name__)

_CODES_A_QUERY = 256
_HOLD = """
INSERT INTO holdings (guest_id, resumable, staked, unpaid, queued, code) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (guest_id, code) DO UPDATE SET resumable = excluded.resumable,
    staked = excluded.staked, unpaid = excluded.unpaid, queued = excluded.queued
"""
_LIST = """
INSERT INTO listings (people, vacancy, code) VALUES (?, ?, ?)
ON CONFLICT (code) DO UPDATE SET people = excluded.people, vacancy = excluded.vacancy
"""


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ratings = Ratings(database)
        self._refused: dict[str, int] = {}
        """By code, the version of each table that was found to use an unknown rule."""

    def save(self, outcome: Outcome) -> Awaitable[None]:
        """One transaction. `Conflict` if the table moved on; `Duplicate` if a seat clashes."""
        table, due_at, consequences = outcome
        state = snapshots.dump_table(table)
        if consequences is None:
            return self._database.advance(Advance(table.code, table.version, due_at, state))
        steps = [_row_step(table, due_at, state), *_consequence_steps(table, consequences)]
        if consequences.deal_finished and table.traits.rated:
            return self._write_with_ratings(table, steps)
        return self._database.write(steps)

    async def _write_with_ratings(self, table: Table, steps: list[Step]) -> None:
        await self._database.write([*steps, *await self._ratings.steps(table)])

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        """The table as saved; `known` itself if it is still current. Raises `UnknownRule`."""
        rows = await self._database.read("SELECT version, state FROM tables WHERE code = ?", code)
        if not rows:
            return None
        version, state = rows[0]
        if known is not None and known.version == version:
            return known
        return await self._read(code, version, state, known)

    async def _read(self, code: str, version: int, state: str, known: Table | None = None) -> Table:
        try:
            table = snapshots.load_table(code, version, state, known)
        except snapshots.UnknownRule as refusal:
            if code not in self._refused:
                log.warning("unknown_rule", extra={"table": code, "cause": str(refusal)})
            self._refused[code] = version
            raise
        if snapshots.is_format_1(state):
            return await recording.with_its_past(self._database, table)
        return table

    async def versions(self, codes: Sequence[str]) -> dict[str, int]:
        found = {}
        sql = f"SELECT code, version FROM tables WHERE code IN ({', '.join('?' * _CODES_A_QUERY)})"
        for start in range(0, len(codes), _CODES_A_QUERY):
            # Padded to one length, so that the database prepares one statement.
            chunk = [*codes[start : start + _CODES_A_QUERY], *[None] * _CODES_A_QUERY]
            for code, version in await self._database.read(sql, *chunk[:_CODES_A_QUERY]):
                found[code] = version
        return found

    async def waiting_in(self, lobby: str) -> str | None:
        return next(iter(await self._codes("WHERE lobby = ?", lobby)), None)

    async def vacancy_in(self, lobby: str) -> str | None:
        """A running quick table that has a person and a seat to spare, the fullest first."""
        clause = "JOIN listings USING (code) WHERE vacancy = ? ORDER BY people DESC LIMIT 1"
        return next(iter(await self._codes(clause, lobby)), None)

    async def people_playing(self) -> int:
        return int((await self._database.read("SELECT SUM(people) FROM listings"))[0][0] or 0)

    async def overdue(self, before: float, limit: int) -> list[str]:
        """Without those that were refused, which stay overdue and would crowd out the rest."""
        sql = "SELECT code, version FROM tables WHERE due_at <= ? ORDER BY due_at LIMIT ?"
        rows = await self._database.read(sql, before, limit + len(self._refused))
        return [code for code, version in rows if self._refused.get(code) != version][:limit]

    async def connected_to(self, server: str) -> list[str]:
        """A scan, but one that runs only when a server has stopped."""
        return await self._codes("WHERE state LIKE ?", f'%"{server}"%')

    async def count(self) -> int:
        return int((await self._database.read("SELECT COUNT(*) FROM tables"))[0][0])

    async def of_guest(self, guest: str) -> list[str]:
        """Every table that still shows the guest's name."""
        return await self._codes("JOIN holdings USING (code) WHERE guest_id = ?", guest)

    async def staked_by(self, guest: str) -> str | None:
        codes = await self._codes("JOIN holdings USING (code) WHERE guest_id = ? AND staked", guest)
        return next(iter(codes), None)

    async def queued_by(self, guest: str) -> list[str]:
        return await self._codes("JOIN holdings USING (code) WHERE guest_id = ? AND queued", guest)

    async def unpaid_for(self, guest: str) -> bool:
        """Whether a deal that the guest has left will still move their chips."""
        clause = "JOIN holdings USING (code) WHERE guest_id = ? AND unpaid"
        return bool(await self._codes(clause, guest))

    async def resumable_by(self, guest: str) -> list[Table]:
        """The unfinished tables at which a guest holds a seat, the last changed first."""
        rows = await self._database.read(
            "SELECT code, version, state FROM tables JOIN holdings USING (code) "
            "WHERE guest_id = ? AND resumable",
            guest,
        )
        tables = []
        for row in rows:
            with suppress(snapshots.UnknownRule):  # It cannot be resumed here.
                tables.append(await self._read(*row))
        return sorted(tables, key=lambda table: -table.changed_at)

    async def _codes(self, clause: str, *parameters: object) -> list[str]:
        rows = await self._database.read(f"SELECT code FROM tables {clause}", *parameters)
        return [code for (code,) in rows]


def opening_steps(outcomes: Sequence[Outcome]) -> list[Step]:
    """For tables with no stake that open together, in someone else's transaction."""
    guests = sorted(s.guest for outcome in outcomes for s in outcome.table.seats if s and s.guest)
    steps = [ledger.lock(guest) for guest in guests]
    for table, due_at, consequences in outcomes:
        assert consequences
        steps.append(_row_step(table, due_at, snapshots.dump_table(table)))
        steps += _consequence_steps(table, consequences._replace(sat_down=()))
    return steps


def _row_step(table: Table, due_at: float, state: str) -> Step:
    unchanged = table.code, table.version - 1
    if table.phase is Phase.CLOSED:
        return Step("DELETE FROM tables WHERE code = ? AND version = ?", unchanged, True)
    waits = table.traits.among_strangers and table.phase is Phase.WAITING
    row = table.version, due_at, lobby_name(table.settings) if waits else None, state
    if table.version == 1:
        return Step(
            "INSERT INTO tables (version, due_at, lobby, state, code) VALUES (?, ?, ?, ?, ?)",
            (*row, table.code),
        )
    return Step(
        "UPDATE tables SET version = ?, due_at = ?, lobby = ?, state = ? "
        "WHERE code = ? AND version = ?",
        (*row, *unchanged),
        must_change=True,
    )


def _locks(table: Table, consequences: Consequences) -> list[Step]:
    """Every guest whose rows will change, first and in one order, so that nothing deadlocks."""
    guests = {*consequences.sat_down, *consequences.released}
    guests.update(holding.guest for holding in consequences.holdings)
    if consequences.match_started or consequences.deal_finished:
        guests.update(seat.guest for seat in table.seats if seat and seat.guest)
    return [ledger.lock(guest) for guest in sorted(guests)]


def _consequence_steps(table: Table, consequences: Consequences) -> list[Step]:
    code, now, steps = table.code, table.changed_at, _locks(table, consequences)
    for guest in consequences.sat_down:
        steps += ledger.top_up(guest, now)
        if table.phase is not Phase.WAITING:
            sql = "UPDATE guests SET expires_at = ? WHERE id = ?"
            steps.append(Step(sql, (now + IDLE_SECONDS, guest)))
    if consequences.payments:
        steps += ledger.payout(table, consequences.payments)
    for guest in consequences.released:
        steps.append(Step("DELETE FROM holdings WHERE guest_id = ? AND code = ?", (guest, code)))
    steps += [Step(_HOLD, (*holding, code)) for holding in consequences.holdings]
    if consequences.listing == Listing():
        steps.append(Step("DELETE FROM listings WHERE code = ?", (code,)))
    elif consequences.listing:
        steps.append(Step(_LIST, (*consequences.listing, code)))
    if consequences.match_started:
        steps += recording.started(table)
    if consequences.deal_finished:
        steps += recording.deal_finished(table)
    if table.group:
        steps += group_reports.steps(table, consequences)
    if table.day:
        steps += daily.steps(table, consequences)
    return steps
