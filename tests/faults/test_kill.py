import asyncio
import time
from random import Random

import psutil
import pytest

from tests.support.audit import audit
from tests.support.crowd import Crowd
from tests.support.hosting import eventually
from tests.support.players import Player


async def test_a_lone_server_killed_at_random_resumes_every_table(tmp_path, serve, http, repeats):
    [server], rng = serve(tmp_path / "site.db"), Random(1)
    async with Crowd(http, [server.url]) as crowd:
        for _ in range(3 * repeats):
            await asyncio.sleep(rng.uniform(0, 0.5))
            server.kill()
            await asyncio.to_thread(server.start)
            await crowd.plays_on(30)
        await audit(crowd, [server])


async def test_play_goes_on_at_the_other_server(cluster, serve, http, repeats, note_pause):
    servers, rng = serve(cluster.new_database()), Random(2)
    async with Crowd(http, [server.url for server in servers]) as crowd:
        # In turn, so that each is killed while it holds the players of both.
        for server in servers * repeats:
            await asyncio.sleep(rng.uniform(0, 0.5))
            killed_at = time.monotonic()
            server.kill()
            await crowd.plays_on(40)
            note_pause(crowd.longest_pause(killed_at))
            await asyncio.to_thread(server.start)
        await audit(crowd, servers)


@pytest.mark.parametrize("ending", ["kill", "stop"])
async def test_no_worker_outlives_its_server(tmp_path, serve, http, ending):
    [server] = serve(tmp_path / "site.db")
    await (await Player.arrive(http, server.url)).open_table("private", bots="hard")
    workers = psutil.Process(server.process.pid).children()
    assert workers
    await asyncio.to_thread(getattr(server, ending))

    async def all_gone():
        return not any(map(_is_running, workers))

    await eventually(all_gone)


def _is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
