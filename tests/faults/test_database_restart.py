import asyncio
import time
from random import Random

import pytest

from tests.support import outage
from tests.support.audit import audit, events
from tests.support.crowd import Crowd
from tests.support.postgres import Cluster


@pytest.fixture(scope="module")
def own_cluster():
    with Cluster() as running:
        yield running


@pytest.mark.parametrize("mode", ["fast", "immediate"], ids=["restart", "crash"])
async def test_moves_are_refused_until_postgres_is_back(
    own_cluster, serve, http, repeats, note_pause, mode
):
    servers, rng = serve(own_cluster.new_database()), Random(5)
    async with Crowd(http, [server.url for server in servers]) as crowd:
        for _ in range(repeats):
            player = await outage.player_on_turn(http, servers[0].url)
            await asyncio.sleep(rng.uniform(0, 0.5))
            await asyncio.to_thread(own_cluster.stop, mode)
            try:
                await outage.assert_move_is_refused(player)
                for server in servers:
                    await outage.health_becomes(http, server, 503)
                await asyncio.sleep(rng.uniform(0.5, 1.5))
            finally:
                await asyncio.to_thread(own_cluster.start)
            back_at = time.monotonic()
            await crowd.plays_on(60)
            note_pause(crowd.longest_pause(back_at))
            await outage.assert_same_move_is_accepted(player)
            for server in servers:
                await outage.health_becomes(http, server, 200)
        await audit(crowd, servers)
    assert {"database_away", "database_back"} <= {line["event"] for line in events(servers[0])}
