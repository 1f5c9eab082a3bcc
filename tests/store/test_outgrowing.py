"""`pusoydos admin copy-to`."""

import asyncio
import json
import sqlite3
from contextlib import AsyncExitStack, closing

import asyncpg
import pytest

from pusoydos.store import outgrowing, schema
from tests.store.test_versions import FIXTURES, restore
from tests.support.audit import discrepancies
from tests.support.command_line import pusoydos
from tests.support.hosting import start_site


@pytest.fixture
def source(tmp_path):
    return str(tmp_path / "site.db")


async def copy(source, url, *flags):
    return await asyncio.to_thread(pusoydos, "admin", "copy-to", url, "--database", source, *flags)


async def stored(source, version=schema.VERSION):
    await restore(source, (FIXTURES / f"version-{version}.sql").read_text(encoding="utf-8"))


async def contents(url):
    connection = await asyncpg.connect(url)
    tables = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    found = {name: set(map(tuple, await connection.fetch(f"TABLE {name}"))) for (name,) in tables}
    await connection.close()
    return found


@pytest.mark.parametrize("version", [1, schema.VERSION])
async def test_every_row_of_every_table_arrives(source, cluster, version, monkeypatch):
    monkeypatch.setattr(outgrowing, "_PAGE", 2)
    await stored(source, version)
    counts = json.loads((await copy(source, url := cluster.new_database(), "--json")).out)
    arrived = await contents(url)
    with closing(sqlite3.connect(source)) as left:
        assert arrived == {name: set(left.execute(f"SELECT * FROM {name}")) for name in counts}
    assert counts == {name: len(rows) for name, rows in arrived.items()}


async def test_a_player_finishes_on_postgres_the_match_that_they_began(source, cluster, http):
    url = cluster.new_database()
    async with AsyncExitStack() as stack:
        small = await start_site(stack, http, source, fill_after=0)
        player = await small.player()
        await player.open_table("quick")
        before = await player.play_until(lambda state: state["deal"] == 2 and state["legal"])
        assert "another server" in (await copy(source, url)).refusal()
        await small.stop()
        assert (await copy(source, url)).status == 0
        large = await start_site(stack, http, url)
        player.url = large.url
        assert (await player.connect())["hand"] == before["hand"]
        after = await player.play_match()
        assert await player.chips() == 1000 + 10 * after["totals"][after["seat"]]
        assert await discrepancies(large.services.store) == []
        assert "already holds a site" in (await copy(source, url)).refusal()


async def test_a_database_that_was_only_tried_is_taken_once_its_server_stops(source, cluster, http):
    await stored(source)
    async with AsyncExitStack() as stack:
        await start_site(stack, http, url := cluster.new_database())
        assert "stop it first" in (await copy(source, url)).refusal()
    assert (await copy(source, url)).status == 0


async def test_a_copy_that_fails_leaves_nothing(source, cluster):
    await stored(source)
    await restore(source, "CREATE TABLE recipes (name);")
    assert "recipes" in (await copy(source, url := cluster.new_database())).refusal()
    assert await contents(url) == {}


async def test_a_missing_file_is_not_made(source, tmp_path):
    assert "no database" in (await copy(source, "postgresql:///site")).refusal()
    assert list(tmp_path.iterdir()) == []
