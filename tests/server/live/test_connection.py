from contextlib import AsyncExitStack

import pytest
from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestServer as Server

from pusoydos.server.live import connection
from pusoydos.server.live.connection import Connection, Outbox
from tests.support.hosting import start_site


async def test_messages_of_any_size_arrive_in_order_before_the_close(http):
    sizes = [0, 125, 126, 65535, 65536]

    async def greet(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        sender = Connection(Outbox(), socket, request.transport, "guest", "session")
        sender.send(b"first")
        sender.send(b"x" * int(request.query["size"]))
        await sender.close(4410)
        sender.send(b"too late")
        sender.stop_heartbeat()
        return socket

    app = web.Application()
    app.router.add_get("/", greet)
    async with Server(app) as server:
        for size in sizes:
            socket = await http.ws_connect(server.make_url(f"/?size={size}"))
            assert [frame.data async for frame in socket] == ["first", "x" * size]
            assert socket.close_code == 4410


@pytest.fixture
async def seated(http, tmp_path, monkeypatch):
    """A player with a socket that leaves pings for the test to answer."""
    monkeypatch.setattr(connection, "HEARTBEAT_SECONDS", 0.5)
    async with AsyncExitStack() as stack:
        player = await (await start_site(stack, http, str(tmp_path / "site.db"))).player()
        code = (await player.ask("POST", "/api/tables", {"kind": "private"}))["code"]
        url = f"{player.url}/api/tables/{code}/socket"
        socket = await http.ws_connect(url, headers=player.headers, autoping=False)
        await socket.receive_json()
        yield socket


async def test_a_socket_that_answers_pings_stays_open(seated):
    for _ in range(2):
        assert (await seated.receive(30)).type is WSMsgType.PING
        await seated.pong()


async def test_a_socket_that_answers_nothing_is_dropped(seated):
    assert (await seated.receive(30)).type is WSMsgType.PING
    assert (await seated.receive(30)).type in (WSMsgType.CLOSED, WSMsgType.ERROR)
