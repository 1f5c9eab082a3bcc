import asyncio
import json
from socket import SO_RCVBUF, SOL_SOCKET
from socket import socket as Socket
from types import SimpleNamespace

from aiohttp import ClientSession, TCPConnector, WSCloseCode, WSMsgType, web
from aiohttp.test_utils import TestServer as Server

from pusoydos.rules import deal
from pusoydos.rules.cards import DECK, parse_cards
from pusoydos.server.live import connection
from pusoydos.server.live.connection import Connection, Outbox
from tests.support.hosting import eventually
from tests.support.players import Player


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


async def seated(site):
    """A player's socket that leaves pings for the test to answer."""
    player = await site.player()
    code = (await player.ask("POST", "/api/tables", {"kind": "private"}))["code"]
    url = f"{player.url}/api/tables/{code}/socket"
    return await site.http.ws_connect(url, headers=player.headers, autoping=False)


async def test_a_socket_that_answers_pings_stays_open(plain, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_SECONDS", 600)  # The test gives the beats itself.
    socket = await seated(plain)
    await socket.receive_json()
    [live] = plain.services.live_tables.by_code.values()
    [far_end] = live.connections

    async def is_heard():
        return not far_end.silent_beats

    for _ in range(2):
        far_end._check_pulse()
        far_end._check_pulse()
        assert (await socket.receive(30)).type is WSMsgType.PING
        await socket.pong()
        await eventually(is_heard)


async def test_a_socket_that_answers_nothing_is_dropped(plain, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_SECONDS", 0.5)
    socket = await seated(plain)
    async with asyncio.timeout(60):
        kinds = [frame.type async for frame in socket]
    assert (kinds.count(WSMsgType.PING), socket.close_code) == (1, WSCloseCode.ABNORMAL_CLOSURE)


async def test_a_hand_whose_state_outweighs_the_backlog_is_played_over_a_slow_line(
    plain, monkeypatch
):
    crowded = [card for card in DECK if card.suit == "H"] + [*parse_cards("6D 7D 7C 8D 9D")]

    def stack(deck):
        deck[:] = [*crowded[:-1], *(card for card in DECK if card not in crowded), crowded[-1]]

    def narrow(address):
        line = Socket(*address[:3])
        line.setsockopt(SOL_SOCKET, SO_RCVBUF, 2048)
        return line

    monkeypatch.setattr(deal, "generator", lambda seed: SimpleNamespace(shuffle=stack))
    options = {"players": 3, "hand_size": 17, "spare_card": "lowest", "fours": True}
    async with ClientSession(connector=TCPConnector(socket_factory=narrow)) as slow:
        ana = await Player.arrive(slow, plain.url)
        await ana.open_table("private", options=options | {"suits": "HDCS"}, turn_seconds=0)
        line = ana.socket._conn.transport
        line.pause_reading()
        await ana.send("start")
        # Each onlooker who arrives before she has read a byte sends her the state again.
        onlookers = [await plain.player() for _ in range(3)]
        for onlooker in onlookers:
            await onlooker.connect(ana.code)
            await onlooker.until(lambda state: state["phase"] == "playing")
        line.resume_reading()

        first = await ana.until(lambda state: state["phase"] == "playing")
        assert len(first["plays"]) == 1405
        assert len(json.dumps(first, separators=",:")) > connection.MAX_UNSENT_BYTES
        await ana.until(lambda state: state["onlookers"] == 3)
        await ana.send("move", step=first["step"], cards=["3H"])
        await ana.until(lambda state: state["counts"][0] == 17)
