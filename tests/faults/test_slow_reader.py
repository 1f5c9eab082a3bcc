import asyncio
import socket
import time
from functools import partial

from tests.support.audit import audit
from tests.support.crowd import Crowd
from tests.support.hosting import eventually
from tests.support.players import Player
from tests.support.site import free_port


async def stop_reading(server, player):
    """Opens a second socket for the player, and reads no further than the handshake."""
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    deaf.connect(("127.0.0.1", server.port))
    reader, writer = await asyncio.open_connection(sock=deaf)
    writer.write(
        f"GET /api/tables/{player.code}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
        f"Authorization: Bearer {player.guest['token']}\r\n\r\n".encode()
    )
    assert b" 101 " in await reader.readline()
    writer.transport.pause_reading()
    return writer


async def test_a_socket_that_stops_reading_is_dropped_and_holds_nobody_up(
    database, serve, http, repeats, note_pause
):
    metrics = free_port()
    [server] = serve(database, "--metrics-port", metrics, count=1)

    async def counted(dropped):
        async with http.get(f"http://127.0.0.1:{metrics}/metrics") as response:
            return f"pusoydos_slow_readers_total {dropped}.0" in await response.text()

    async with Crowd(http, [server.url], tables_of_four=1, lone_players=1) as crowd:
        player = crowd.players[0]
        for dropped in range(1, repeats + 1):
            began = time.monotonic()
            writer = await stop_reading(server, player)
            await eventually(partial(counted, dropped))
            note_pause(crowd.longest_pause(began))
            writer.transport.abort()
        reached = crowd.steps[player.code]
        again = Player(http, server.url, player.guest)
        assert (await again.connect(player.code))["step"] >= reached
        await audit(crowd, [server])
