import asyncio
from contextlib import ExitStack
from pathlib import Path

import asyncpg

from pusoydos.store import Store, is_postgres, schema
from pusoydos.store.database import Step
from tests.support.audit import events
from tests.support.hosting import eventually
from tests.support.site import ServerProcess


def launched(stack, database, count):
    servers = [ServerProcess(database) for _ in range(count)]
    for server in servers:
        server.launch()
        stack.push(server)
    return servers


async def contents(database):
    """SQLite's bytes; or each of PostgreSQL's rows, with the transaction that last wrote it."""
    if not is_postgres(database):
        return await asyncio.to_thread(Path(database).read_bytes)
    connection = await asyncpg.connect(database)
    tables = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    found = {
        name: sorted(map(str, await connection.fetch(f"SELECT xmin, * FROM {name}")))
        for (name,) in tables
    }
    await connection.close()
    return found


async def test_a_database_from_a_newer_release_is_refused_untouched(database):
    store = await Store.open(database)
    await store.guests.create("Ben")
    await store.database.write([Step("UPDATE schema_version SET version = version + 1")])
    await store.database.close()
    before = await contents(database)
    with ExitStack() as stack:
        [server] = launched(stack, database, 1)
        assert server.process.wait(60) == 2
        [line] = server.log.splitlines()
    assert f"newer release (schema {schema.VERSION + 1}" in line
    assert await contents(database) == before


async def test_servers_that_start_together_migrate_once(cluster, repeats):
    for _ in range(repeats):
        url = cluster.new_database()
        gate = await asyncpg.connect(url)
        # An unfinished table of the same name holds them all at the start of the migration.
        await gate.execute("BEGIN; CREATE TABLE schema_version ()")
        with ExitStack() as stack:
            servers = launched(stack, url, 3)
            await eventually(
                lambda gate=gate: gate.fetchval(
                    "SELECT COUNT(*) = 3 FROM pg_locks WHERE NOT granted"
                )
            )
            await gate.execute("ROLLBACK")
            logs = [events(server.wait_until_ready()) for server in servers]
        assert [line["event"] for log in logs for line in log].count("migrated") == 1
        versions = await gate.fetch("SELECT version FROM schema_version")
        assert [version for (version,) in versions] == [schema.VERSION]
        await gate.close()


async def test_of_two_servers_that_start_together_on_one_file_one_is_refused(tmp_path):
    with ExitStack() as stack:
        servers = launched(stack, tmp_path / "site.db", 2)

        async def one_ended():
            return any(server.process.poll() is not None for server in servers)

        await eventually(one_ended)
        serving, refused = sorted(servers, key=lambda server: server.process.poll() is not None)
        assert refused.process.returncode == 2
        assert "another server is using" in refused.log
        serving.wait_until_ready()
