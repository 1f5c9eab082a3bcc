"""One address sends all that it may of each route in turn, while other tables play."""

import asyncio
import json
import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import aiohttp
import uvloop

from benchmarks.group_page import grow
from benchmarks.load.meter import Rows, delay_figures, folder, site
from benchmarks.load.players import Players
from pusoydos.protocol.device_match import MOST_DEALS
from pusoydos.server import pages
from pusoydos.server.http import routes
from pusoydos.server.http.limits import DEVICE_MATCH_PATH
from pusoydos.store import Store
from tests.support.barkada import Member
from tests.support.device_matches import played_on_a_device
from tests.support.hosting import eventually
from tests.support.site import ServerProcess

GUESTS = 20
"""The address has many, so that the limits for one guest do not decide."""
CONNECTIONS = 200
MESSAGES = "socket messages"
TALKERS, ONLOOKERS = 280, 200
LONG_MATCH = {"match_deals": 40}
_BODIES = {
    "PATCH /api/me": '{"name": "Tito #"}',
    "PATCH /api/me/preferences": '{"sound": #}',
    "POST /api/tables": '{"kind": "practice", "bots": "master"}',
    "POST /api/transfers": '{"secret": "#"}',
    "POST /api/transfers/preview": '{"secret": "#"}',
    "POST /api/recoveries": '{"phrase": "#"}',
    "POST /api/recoveries/preview": '{"phrase": "#"}',
    "POST /api/reports": '{"name": "Pinsan 1", "group": "GROUP"}',
    "POST /api/groups": '{"name": "Barkada #"}',
    "PATCH /api/groups/{code}": '{"name": "Barkada #"}',
    "PATCH /api/groups/{code}/members/{id}": '{"leader": true}',
    "POST /api/groups/{code}/members/{id}/standing": '{"to": "MEMBER"}',
    "POST /api/groups/{code}/night": '{"matches": 3, "deals": 2}',
    "POST /api/matches/{id}/deals/{number}/tries": '{"index": 5, "cards": []}',
    "POST /api/matches/{id}/deals/{number}/branches": '{"index": 5, "seat": 0}',
    "POST /api/analyses": '{"hand": ["5D"], "counts": [1, 9, 9, 9], "options": {"match_loss": 1#}}',
    "POST /api/hints": '{"hands": [["3D", "9S"], ["4D"]], "options": {"match_loss": 1#}}',
    "POST /api/records": '{"text": "Pusoy Dos record 1\\nStake: 1#"}',
    "POST /api/puzzles/{id}/attempts": '{"moves": []}',
    "POST /move/qr.svg": '{"secret": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa#"}',
}
"""A `#` is the request's number, so that no cache answers it."""
_LAST = (
    "DELETE /api/tables/{code}/seats",
    "DELETE /api/groups/{code}/night",
    "POST /api/groups/{code}/seasons",
    "DELETE /api/groups/{code}/members/{id}",
    "DELETE /api/groups/{code}/members",
    "POST /api/groups/{code}/link",
    "DELETE /api/me",
)
"""These take away what the other routes need."""


@dataclass(frozen=True)
class _Belongings:
    """The costliest things that a visitor can have."""

    tokens: list[str]
    group: str
    member: str
    match: str
    table: str

    def path(self, route: str, number: int) -> str:
        of_group = route.startswith(("/api/groups", "/g/"))
        of_match = route.startswith(("/api/matches", "/m/"))
        deal = 1 + number % LONG_MATCH["match_deals"]
        path = route.format(
            code=self.group if of_group else self.table,
            id=self.member if of_group else self.match if of_match else 1 + number % 100,
            number=deal,
            deal=deal,
            index=number % 10,
            guide=("rules", "tips", "faq")[number % 3],
            name="favicon.ico",
            version="old",
            path="icons/preview.png",
            build="old",
            pack="app",
        )
        return f"{path}?seat={number % 4}&wins_needed={1 + number % 9}&n={number}"


def every_route() -> list[str]:
    declared = [route for module in (*routes.MODULES, *pages.MODULES) for route in module.routes]
    router = aiohttp.web.UrlDispatcher()
    router.add_routes(declared)
    found = [f"{r.method} {r.resource.canonical}" for r in router.routes() if r.method != "HEAD"]
    others = "GET /healthz", "GET /nowhere", MESSAGES
    return [*(name for name in found if name not in _LAST), *others, *_LAST]


async def _acquire(database: Path) -> _Belongings:
    store = await Store.open(str(database))
    code, token = await grow(store, 200 - GUESTS, 20_000)
    await store.database.close()
    with site(database) as server:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
            founder = Member(http, server.url, {"token": token})
            guests = [await Member.arrive(http, server.url) for _ in range(GUESTS)]
            founder.group = code
            for guest in guests:
                guest.group = code
                await guest.at("POST", "/members")
                await founder.at("PATCH", f"/members/{guest.id}", {"leader": True})
                await guest.open_table("daily")
                await guest.play_match()
                await guest.socket.close()
            first = guests[0]
            for _ in range(100):
                await first.open_table("practice")
                await first.ask("DELETE", f"/api/tables/{first.code}/seats")
                await first.socket.close()
            await first.open_table("practice", options=LONG_MATCH)
            match = (await first.play_match())["match"]
            await first.socket.close()

            async def has_compiled() -> bool:
                return (await first.get("/api/site"))["coach"] == "ready"

            await eventually(has_compiled, seconds=600)
            member = (await founder.get("/api/me"))["id"]
        server.stop()
    return _Belongings([guest.guest["token"] for guest in guests], code, member, match, first.code)


async def _flood(
    url: str, name: str, has: _Belongings, address: str, seconds: float
) -> Counter[int]:
    method, route = name.split()
    body = _BODIES.get(name, "{}").replace("GROUP", has.group).replace("MEMBER", has.member)
    if name == f"POST {DEVICE_MATCH_PATH}":
        body = json.dumps(played_on_a_device(MOST_DEALS, match_loss=500) | {"id": "#"})
    numbers, statuses, until = count(), Counter[int](), time.monotonic() + seconds

    async def ask(http: aiohttp.ClientSession, number: int) -> int:
        target = url + has.path(route, number)
        headers = {
            "Authorization": f"Bearer {has.tokens[number % GUESTS]}",
            "X-Forwarded-For": address,
        }
        if route.endswith("/socket"):
            try:
                async with http.ws_connect(target, headers=headers) as socket:
                    await socket.receive()
            except aiohttp.WSServerHandshakeError as refusal:
                return refusal.status
            return 101
        sent = None if method == "GET" else body.replace('"#"', f'"{number:016}"')
        sent = sent and sent.replace("#", str(number))
        headers["Content-Type"] = "application/json"
        async with http.request(method, target, data=sent, headers=headers) as reply:
            await reply.read()
            return reply.status

    async def keep_asking(http: aiohttp.ClientSession) -> None:
        while time.monotonic() < until:
            statuses[await ask(http, next(numbers))] += 1

    connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=connector, cookie_jar=jar) as http:
        await asyncio.gather(*(keep_asking(http) for _ in range(CONNECTIONS)))
    return statuses


async def _talk(url: str, address: str, seconds: float) -> Counter[int]:
    """New guests change their tables' settings as often as they may, one before a full crowd."""
    connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
    headers = {"X-Forwarded-For": address}
    async with aiohttp.ClientSession(connector=connector, cookie_jar=jar, headers=headers) as http:
        guests = [await Member.arrive(http, url) for _ in range(TALKERS)]
        for guest in guests:
            await guest.open_table("private")
        sockets = [guest.socket for guest in guests]
        for guest in guests[1 : 1 + ONLOOKERS]:
            await guest.connect(guests[0].code)
            sockets.append(guest.socket)

        async def read(socket: aiohttp.ClientWebSocketResponse[bool]) -> None:
            async for _ in socket:
                pass

        async def talk(socket: aiohttp.ClientWebSocketResponse[bool]) -> None:
            for number in count():
                await socket.send_json({"type": "configure", "turn_seconds": 30 + number % 2 * 30})
                await asyncio.sleep(0 if number < 35 else 0.1)

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*map(read, sockets), *map(talk, sockets[:TALKERS]))
    return Counter({101: len(sockets)})


def _flood_from_afar(
    url: str, name: str, has: _Belongings, address: str, seconds: float
) -> Counter[int]:
    if name == MESSAGES:
        return uvloop.run(_talk(url, address, seconds))
    return uvloop.run(_flood(url, name, has, address, seconds))


async def greed(seconds: float, only: str) -> Rows:
    """Other tables' delay while one address floods each route, with the limits on."""
    loop = asyncio.get_running_loop()
    # A real visitor has a processor of their own, so this one gives way to the rest.
    visitor = ProcessPoolExecutor(1, get_context("spawn"), os.nice, (10,))
    with visitor, folder() as files:
        has = await _acquire(files / "site.db")
        with ServerProcess(files / "site.db", "--trusted-proxy", "127.0.0.1") as server:
            async with Players(server.url, pace=0.2) as players:
                await players.seat(20, head_starts=False)
                await players.wait(5)
                yield {"route": "none", **delay_figures(players.delays)}
                for number, name in enumerate(name for name in every_route() if only in name):
                    players.delays.clear()
                    # A new address each time has its whole allowance to spend on that route.
                    asked = server.url, name, has, f"198.51.100.{number}", seconds
                    statuses = await loop.run_in_executor(visitor, _flood_from_afar, *asked)
                    await players.wait(0.2)
                    yield {
                        "route": name,
                        **delay_figures(players.delays),
                        "statuses": dict(statuses),
                    }
