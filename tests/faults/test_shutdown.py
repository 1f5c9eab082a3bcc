import asyncio
import time

from pusoydos.protocol import CLOSE_RESTARTING
from tests.support import outage
from tests.support.audit import audit, events
from tests.support.crowd import Crowd
from tests.support.postgres import Cluster


async def test_sigterm_sends_players_to_reconnect_and_loses_nothing(
    database, serve, http, repeats, note_pause
):
    servers = serve(database)
    async with Crowd(http, [server.url for server in servers]) as crowd:
        for server in servers * repeats:
            told, stopped_at = crowd.close_codes[CLOSE_RESTARTING], time.monotonic()
            assert await asyncio.to_thread(server.stop) == 0
            assert events(server)[-1]["event"] == "stopped"
            if len(servers) > 1:
                await crowd.plays_on()
                note_pause(crowd.longest_pause(stopped_at))
            await asyncio.to_thread(server.start)
            await crowd.plays_on(60 // len(servers))
            assert crowd.close_codes[CLOSE_RESTARTING] > told
        await audit(crowd, servers)


async def test_sigterm_leaves_sqlite_in_one_file(tmp_path, serve, http):
    [server] = serve(tmp_path / "site.db")
    await outage.player_on_turn(http, server.url)
    assert (tmp_path / "site.db-wal").exists()
    assert await asyncio.to_thread(server.stop) == 0
    assert not (tmp_path / "site.db-wal").exists()


async def test_sigterm_works_while_the_database_is_away(serve, http):
    with Cluster() as cluster:
        [server] = serve(cluster.new_database(), count=1)
        player = await outage.player_on_turn(http, server.url)
        cluster.stop("immediate")
        await outage.assert_move_is_refused(player)
        assert await asyncio.to_thread(server.stop) == 0
    assert events(server)[-1]["event"] == "stopped"
