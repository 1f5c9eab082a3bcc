"""Copying a SQLite site into PostgreSQL. The tables and columns are whatever the schema has."""

from collections.abc import AsyncIterator, Sequence

import asyncpg

from pusoydos.store.database import CannotOpen, Database, Row
from pusoydos.store.postgres import connected, explaining_failure, migrate
from pusoydos.store.postgres_url import connection_arguments

_PAGE = 5000
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
_COLUMNS = """
SELECT column_name, data_type = 'boolean', is_identity = 'YES' FROM information_schema.columns
WHERE table_schema = current_schema() AND table_name = $1 ORDER BY ordinal_position
"""
_IN_USE = """
SELECT EXISTS (SELECT 1 FROM ledger),
    EXISTS (SELECT 1 FROM leases WHERE expires_at > extract(epoch FROM clock_timestamp()))
"""


async def copy_site(source: Database, url: str) -> dict[str, int]:
    """All of it or none, in one transaction. Gives each table's count of rows."""
    with explaining_failure():
        async with connected(connection_arguments(url)) as target, target.transaction():
            await migrate(target)
            [(has_guests, is_served)] = await target.fetch(_IN_USE)
            if has_guests:
                raise CannotOpen("that PostgreSQL database already holds a site: name an empty one")
            if is_served:
                raise CannotOpen("a server is running on that PostgreSQL database: stop it first")
            names = [name for (name,) in await source.read(_TABLES)]
            return {name: await _copy_table(source, target, name) for name in names}


async def _copy_table(source: Database, target: asyncpg.Connection, table: str) -> int:
    if not (columns := await target.fetch(_COLUMNS, table)):
        raise CannotOpen(f"the table {table} is not one of the site's, so nothing was copied")
    names, truths, counters = zip(*columns, strict=True)
    await target.execute(f'DELETE FROM "{table}"')  # What a migration or an idle server put there.
    status = await target.copy_records_to_table(
        table, columns=names, records=_rows(source, table, names, truths)
    )
    for name, counts in zip(names, counters, strict=True):
        if counts:
            setting = f'SELECT setval(pg_get_serial_sequence($1, $2), MAX("{name}")) FROM "{table}"'
            await target.execute(setting, table, name)
    await target.execute(f'ANALYZE "{table}"')
    return int(status.removeprefix("COPY "))


async def _rows(
    source: Database, table: str, columns: Sequence[str], truths: Sequence[bool]
) -> AsyncIterator[Row]:
    listed = ", ".join(f'"{column}"' for column in columns)
    sql = f'SELECT rowid, {listed} FROM "{table}" WHERE rowid > ? ORDER BY rowid LIMIT {_PAGE}'
    after = float("-inf")
    while page := await source.read(sql, after):
        for _, *values in page:
            pairs = zip(values, truths, strict=True)
            yield [bool(value) if truth and value is not None else value for value, truth in pairs]
        after = page[-1][0]
