"""Open tables: loading them, and saving each change with all that follows from it."""

import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from pusoydos.store import ledger, matches, snapshots
from pusoydos.store.database import Advance, Database, Step
from pusoydos.tables.consequences import Consequences
from pusoydos.tables.machine import Outcome
from pusoydos.tables.settings import lobby_name
from pusoydos.tables.table import Phase, Table

log = logging.getLogger(__name__)

_CODES_A_QUERY = 256


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._refused: dict[str, int] = {}
        """By code, the version of each table that was found to use an unknown rule."""

    def save(self, outcome: Outcome) -> Awaitable[None]:
        """One transaction. `Conflict` if the table moved on; `Duplicate` if a seat clashes."""
        table, due_at, consequences = outcome
        state = snapshots.dump_table(table)
        if consequences is None:
            return self._database.advance(Advance(table.code, table.version, due_at, state))
        steps = [_row_step(table, due_at, state), *_consequence_steps(table, consequences)]
        return self._database.write(steps)

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        """The table as saved; `known` itself if it is still current. Raises `UnknownRule`."""
        rows = await self._database.read("SELECT version, state FROM tables WHERE code = ?", code)
        if not rows:
            return None
        version, state = rows[0]
        if known is not None and known.version == version:
            return known
        return self._read(code, version, state, known)

    def _read(self, code: str, version: int, state: str, known: Table | None = None) -> Table:
        try:
            return snapshots.load_table(code, version, state, known)
        except snapshots.UnknownRule as refusal:
            if code not in self._refused:
                log.warning("unknown_rule", extra={"table": code, "cause": str(refusal)})
            self._refused[code] = version
            raise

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
                tables.append(self._read(*row))
        return sorted(tables, key=lambda table: -table.changed_at)

    async def _codes(self, clause: str, *parameters: object) -> list[str]:
        rows = await self._database.read(f"SELECT code FROM tables {clause}", *parameters)
        return [code for (code,) in rows]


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


def _consequence_steps(table: Table, consequences: Consequences) -> list[Step]:
    steps = []
    if consequences.holdings is not None:
        steps.append(Step("DELETE FROM holdings WHERE code = ?", (table.code,)))
        steps += [
            Step(
                "INSERT INTO holdings (guest_id, resumable, staked, code) VALUES (?, ?, ?, ?)",
                (*holding, table.code),
            )
            for holding in sorted(consequences.holdings)
        ]
    for guest in consequences.sat_down:
        steps += ledger.top_up(guest, table.changed_at)
    if consequences.match_started:
        steps += matches.started(table)
    if consequences.deal_finished:
        steps += matches.deal_finished(table)
    if consequences.payments:
        steps += ledger.payout(table, consequences.payments)
    return steps
