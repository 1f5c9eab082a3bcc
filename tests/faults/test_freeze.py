import asyncio
import signal
import time
from contextlib import contextmanager
from random import Random

import asyncpg

from tests.support.audit import audit
from tests.support.crowd import Crowd
from tests.support.hosting import eventually
from tests.support.players import Player


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield time.monotonic()
    finally:
        server.process.send_signal(signal.SIGCONT)


async def test_a_lone_server_resumes_where_it_froze(tmp_path, serve, http, repeats):
    [server], rng = serve(tmp_path / "site.db"), Random(3)
    async with Crowd(http, [server.url]) as crowd:
        for _ in range(repeats):
            await asyncio.sleep(rng.uniform(0, 0.5))
            with frozen(server):
                await asyncio.sleep(2.5)  # Long enough for every player to give up their socket.
            await crowd.plays_on(70)
        await audit(crowd, [server])


async def test_a_server_that_thaws_undoes_nothing(cluster, serve, http, repeats, note_pause):
    servers, rng = serve(cluster.new_database()), Random(4)
    async with Crowd(http, [server.url for server in servers]) as crowd:
        for server in servers * repeats:
            await asyncio.sleep(rng.uniform(0, 0.5))
            with frozen(server) as frozen_at:
                await crowd.plays_on(30)
                note_pause(crowd.longest_pause(frozen_at))
            await crowd.plays_on(20)
        await audit(crowd, servers)


async def test_a_server_frozen_inside_a_transaction_loses_its_locks(
    cluster, serve, http, note_pause
):
    """A random moment seldom falls there, so a lock held here stops the server at the spot."""
    first, second = serve(url := cluster.new_database())
    host, friend = await Player.arrive(http, second.url), await Player.arrive(http, first.url)
    await host.open_table("private")
    holder = await asyncpg.connect(url)
    await holder.execute("BEGIN; SELECT FROM tables FOR UPDATE")
    joining = asyncio.create_task(friend.ask("POST", f"/api/tables/{host.code}/seats", status=503))
    await eventually(lambda: holder.fetchval("SELECT COUNT(*) FROM pg_locks WHERE NOT granted"))
    with frozen(first) as frozen_at:
        await holder.close()
        await host.send("start")
        await host.until(lambda state: state["phase"] == "playing")
        note_pause(time.monotonic() - frozen_at)
    await joining
    assert [seat["bot"] for seat in host.state["seats"]] == [None, *["medium"] * 3]


async def test_a_server_frozen_inside_a_statement_loses_its_locks(cluster, serve, http, note_pause):
    """Between preparing a statement and running it, PostgreSQL's own time-outs do not run."""
    [server] = serve(url := cluster.new_database(), count=1)
    host = await Player.arrive(http, server.url)
    await host.open_table("private")
    stalled = await asyncpg.connect(url, server_settings={"application_name": "pusoydos"})
    await stalled.execute("SET idle_in_transaction_session_timeout = 1500")
    await stalled.execute("BEGIN; SELECT FROM tables FOR UPDATE")
    await stalled.prepare("DELETE FROM holdings WHERE code = $1")
    stalled_at = time.monotonic()
    await host.send("start")
    assert (await host.receive()).get("phase") == "playing"
    note_pause(time.monotonic() - stalled_at)
    stalled.terminate()
