"""One database, any number of servers."""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, cast

import asyncpg

from pusoydos.store import schema
from pusoydos.store.batching import Batcher, Verdicts
from pusoydos.store.database import (
    Advance,
    CannotOpen,
    Conflict,
    Duplicate,
    Row,
    Step,
    Unavailable,
)
from pusoydos.store.postgres_url import connection_arguments

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

log = logging.getLogger(__name__)

CONNECTIONS = 8
PATIENCE_SECONDS = 5
_CHANNEL = "pusoydos"
_MIGRATION_LOCK = 0x7075736F79
_SESSION = {
    "application_name": "pusoydos",
    # A frozen server must not keep its row locks: the others have to play on.
    "idle_in_transaction_session_timeout": "1500",
}
_AWAY = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InvalidTransactionStateError,
    asyncpg.TransactionRollbackError,
    asyncpg.PostgresSystemError,
)
# Rows are locked in the order of their codes, so that two servers' batches cannot deadlock.
_ADVANCE = """
WITH locked AS MATERIALIZED (SELECT code FROM tables WHERE code = ANY($1) ORDER BY code FOR UPDATE)
UPDATE tables SET version = next.version, due_at = next.due_at, state = next.state
FROM unnest($1::text[], $2::bigint[], $3::float8[], $4::text[])
    WITH ORDINALITY AS next (code, version, due_at, state, place)
JOIN locked USING (code)
WHERE tables.code = next.code AND tables.version + 1 = next.version
RETURNING next.place
"""
# The time-out for idle transactions does not run between a statement's parts, such as preparing
# and running it. A server frozen just there loses its locks to whichever server waits for them.
_END_STALLED = """
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE wait_event = 'ClientRead' AND state_change < clock_timestamp() - interval '1.5 seconds'
AND application_name = 'pusoydos' AND usename = current_user AND datname = current_database()
AND pid IN (
    SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock'
)
"""


class Postgres:
    shared = True

    def __init__(self, target: dict[str, Any], pool: asyncpg.Pool) -> None:
        self._target = target
        self._pool = pool
        self._clock_offset = 0.0
        self._advances = Batcher(self._advance_all)
        self._listener: asyncpg.Connection | None = None
        self._news: list[str] = []
        self._publisher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str, beside_servers: bool = False) -> Postgres:
        with explaining_failure():
            target = connection_arguments(url)
            async with connected(target) as connection, connection.transaction():
                if beside_servers:
                    schema.require_current(await _schema_version(connection))
                else:
                    await migrate(connection)
            target["server_settings"] = _SESSION
            pool = await asyncpg.create_pool(
                **target, min_size=1, max_size=CONNECTIONS, reset=_leave_as_is
            )
        return cls(target, pool)

    def now(self) -> float:
        return time.time() + self._clock_offset

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[PoolConnectionProxy]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._pool.acquire() as connection:
                try:
                    yield connection
                except asyncio.CancelledError:
                    # Handing it back would wait for a database that may never answer.
                    connection.terminate()
                    raise
        except _AWAY as error:
            raise Unavailable(type(error).__name__) from error

    async def read(self, sql: str, *parameters: object) -> Sequence[Row]:
        async with self._connection() as connection:
            return cast(Sequence[Row], await connection.fetch(_numbered(sql), *parameters))

    async def write(self, steps: Sequence[Step]) -> None:
        try:
            async with self._connection() as connection:
                # asyncpg's own transaction answers a time-out by awaiting a rollback, with none.
                await connection.execute("BEGIN")
                try:
                    for sql, parameters, must_change in steps:
                        status = await connection.execute(_numbered(sql), *parameters)
                        if must_change and status.endswith(" 0"):
                            raise Conflict
                except Exception:
                    await connection.execute("ROLLBACK")
                    raise
                await connection.execute("COMMIT")
        except asyncpg.UniqueViolationError as error:
            raise Duplicate(error.as_dict()["table_name"]) from None

    def advance(self, row: Advance) -> Awaitable[None]:
        return self._advances.add(row)

    async def _advance_all(self, rows: list[Advance]) -> Verdicts:
        saved = {place for (place,) in await self.read(_ADVANCE, *zip(*rows, strict=True))}
        return [None if place in saved else Conflict() for place in range(1, len(rows) + 1)]

    def publish(self, news: str) -> None:
        self._news.append(news)
        if self._publisher is None:
            self._publisher = asyncio.create_task(self._publish_all())

    async def _publish_all(self) -> None:
        # NOTIFY holds a cluster-wide lock until commit, so it goes after the write, in batches.
        # Lines are under 60 bytes, which keeps a batch within a payload's 8,000.
        try:
            while self._news:
                lines, self._news = self._news[:128], self._news[128:]
                await self.read("SELECT pg_notify(?, ?)", _CHANNEL, "\n".join(lines))
        except Unavailable:
            self._news.clear()  # The other servers poll for what they miss.
        finally:
            self._publisher = None

    async def keep_in_touch(self, on_news: Callable[[str], None]) -> None:
        def hear(connection: object, pid: int, channel: str, payload: object) -> None:
            for line in str(payload).splitlines():
                on_news(line)

        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if self._listener is None or self._listener.is_closed():
                    self._listener = await asyncpg.connect(**self._target)
                    await self._listener.add_listener(_CHANNEL, hear)
                await self._listener.fetch(_END_STALLED)
                asked = time.time()
                clock = await self._listener.fetchval(
                    "SELECT extract(epoch FROM clock_timestamp())"
                )
        except _AWAY as error:
            if self._listener is not None:
                self._listener.terminate()
            raise Unavailable(type(error).__name__) from error
        if (delay := time.time() - asked) < 0.25:
            self._clock_offset = float(clock) - (asked + delay / 2)

    async def close(self) -> None:
        await self._advances.finish()
        if self._publisher is not None:
            await self._publisher
        if self._listener is not None:
            self._listener.terminate()
        self._pool.terminate()


async def _leave_as_is(connection: object) -> None:
    """No query changes its session, so the pool's reset would be a wasted trip."""


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except (*_AWAY, asyncpg.PostgresError) as error:
        raise CannotOpen(f"cannot use PostgreSQL: {str(error) or 'no answer'}") from None
    except ValueError:  # Its text may quote the password.
        raise CannotOpen("cannot read the PostgreSQL URL") from None


@asynccontextmanager
async def connected(target: dict[str, Any]) -> AsyncIterator[asyncpg.Connection]:
    """A connection of its own, for work that may take long."""
    connection = await asyncpg.connect(**target)
    try:
        yield connection
    finally:
        await connection.close(timeout=PATIENCE_SECONDS)


async def _schema_version(connection: asyncpg.Connection) -> int:
    is_there = await connection.fetchval(
        "SELECT 1 FROM pg_tables "
        "WHERE tablename = 'schema_version' AND schemaname = current_schema()"
    )
    return int(await connection.fetchval("SELECT version FROM schema_version")) if is_there else 0


async def migrate(connection: asyncpg.Connection) -> None:
    """Inside a transaction, which then keeps any other server from starting."""
    await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
    found = await _schema_version(connection)
    if script := schema.upgrade_script(found, "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"):
        await connection.execute(script)
        log.info("migrated", extra={"from_schema": found, "to_schema": schema.VERSION})
