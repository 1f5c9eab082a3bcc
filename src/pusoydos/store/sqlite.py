"""One file, one server: a writer thread that groups commits, and a reader thread."""

from __future__ import annotations

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout

from pusoydos.store import schema
from pusoydos.store.batching import MAX_BATCH, Batcher, Verdicts
from pusoydos.store.database import (
    Advance,
    CannotOpen,
    Conflict,
    Duplicate,
    Row,
    Step,
    Unavailable,
)

Write = Advance | Sequence[Step]
BUSY_SECONDS = 2


class SQLite:
    shared = False

    def __init__(self, path: Path, beside_servers: bool) -> None:
        with ExitStack() as stack:
            self._writer = (_visit if beside_servers else _claim)(path, stack)
            self._reader = _connect(path, stack)
            self._write_thread = stack.enter_context(ThreadPoolExecutor(1, "sqlite-write"))
            self._read_thread = stack.enter_context(ThreadPoolExecutor(1, "sqlite-read"))
            self._resources = stack.pop_all()
        self._batcher = Batcher(self._commit_off_loop)

    @classmethod
    async def open(cls, location: str, beside_servers: bool = False) -> SQLite:
        if sqlite3.sqlite_version_info < (3, 33):  # For UPDATE … FROM.
            raise CannotOpen(f"SQLite 3.33 is needed, and this Python has {sqlite3.sqlite_version}")
        if "://" in location:
            raise CannotOpen("the database must be a SQLite path or a postgresql:// URL")
        try:
            path = await asyncio.to_thread(lambda: Path(location).expanduser().resolve())
            return await asyncio.to_thread(cls, path, beside_servers)
        except Timeout:
            raise CannotOpen(f"another server is using the database {location}") from None
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise CannotOpen(f"cannot write the database {location}: {cause}") from None

    def now(self) -> float:
        return time.time()

    async def read(self, sql: str, *parameters: object) -> Sequence[Row]:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._read_thread, lambda: self._reader.execute(sql, parameters).fetchall()
            )
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error

    def write(self, steps: Sequence[Step]) -> Awaitable[None]:
        return self._batcher.add(steps)

    def advance(self, row: Advance) -> Awaitable[None]:
        return self._batcher.add(row)

    def publish(self, news: str) -> None:
        """There is no other server to tell."""

    async def keep_in_touch(self, on_news: Callable[[str], None]) -> None:
        """There is no other server to hear, and no other clock."""

    async def close(self) -> None:
        await self._batcher.finish()
        self._resources.close()

    def _commit_off_loop(self, batch: list[Write]) -> Awaitable[Verdicts]:
        return asyncio.get_running_loop().run_in_executor(self._write_thread, self._commit, batch)

    def _commit(self, batch: list[Write]) -> Verdicts:
        # Every call into SQLite gives up the GIL and queues for it again behind the event loop,
        # so a batch's moves go as one statement.
        rows = [write for write in batch if isinstance(write, Advance)]
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            if rows and self._writer.execute(*_advancing(rows)).rowcount < len(rows):
                self._writer.execute("ROLLBACK")
                self._writer.execute("BEGIN IMMEDIATE")
                batch = [
                    [Step(*_advancing([w]), True)] if isinstance(w, Advance) else w for w in batch
                ]
            verdicts = [None if isinstance(w, Advance) else self._attempt(w) for w in batch]
            self._writer.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error
        finally:
            if self._writer.in_transaction:
                with suppress(sqlite3.Error):
                    self._writer.execute("ROLLBACK")
        return verdicts

    def _attempt(self, steps: Sequence[Step]) -> Exception | None:
        verdict: Exception | None = None
        self._writer.execute("SAVEPOINT attempt")
        try:
            for sql, parameters, must_change in steps:
                if not self._writer.execute(sql, tuple(parameters)).rowcount and must_change:
                    verdict = Conflict()
                    break
        except sqlite3.IntegrityError as error:
            unique, _, columns = str(error).partition("UNIQUE constraint failed: ")
            verdict = error if unique else Duplicate(columns.partition(".")[0])
        if verdict is not None:
            self._writer.execute("ROLLBACK TO attempt")
        self._writer.execute("RELEASE attempt")
        return verdict


def _advancing(rows: list[Advance]) -> tuple[str, tuple[object, ...]]:
    values = ", ".join(["(?, ?, ?, ?)"] * len(rows))
    return (
        "UPDATE tables SET version = next.column2, due_at = next.column3, state = next.column4 "
        f"FROM (VALUES {values}) AS next "
        "WHERE code = next.column1 AND version + 1 = next.column2",
        tuple(chain.from_iterable(rows)),
    )


def _claim(path: Path, stack: ExitStack) -> sqlite3.Connection:
    with suppress(FileExistsError):
        path.parent.mkdir(parents=True)
    # The file holds every hidden card, so it is its owner's alone.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    stack.enter_context(FileLock(f"{path}.lock", timeout=0, thread_local=False))
    connection = _connect(path, stack)
    _migrate(connection)
    return connection


def _visit(path: Path, stack: ExitStack) -> sqlite3.Connection:
    if not path.exists():
        raise CannotOpen(f"there is no site at {path}: name yours with --database")
    connection = _connect(path, stack)
    schema.require_current(schema_version(connection))
    return connection


def _connect(path: Path, stack: ExitStack) -> sqlite3.Connection:
    # Each size of batch is a statement of its own, with two temporary tables.
    connection = sqlite3.connect(
        path,
        BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=MAX_BATCH + 128,
    )
    stack.callback(connection.close)
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection


def schema_version(connection: sqlite3.Connection) -> int:
    """0 for an empty file. Another program's database is refused."""
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
    if not tables:
        return 0
    if "schema_version" not in tables:
        raise CannotOpen("the database holds another program's data, and was left untouched")
    return int(connection.execute("SELECT version FROM schema_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection) -> None:
    script = schema.upgrade_script(schema_version(connection), "INTEGER PRIMARY KEY")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits on power loss.
    connection.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")
