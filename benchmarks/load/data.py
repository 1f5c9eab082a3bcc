"""What a match costs one player on the socket."""

import asyncio
import json
from statistics import mean, quantiles

import aiohttp

from benchmarks.load.meter import Rows, folder, site
from pusoydos.protocol.changes import SUBPROTOCOL, apply_change
from tests.support.players import Player


def _framed(payload: str, masked: bool) -> int:
    size = len(payload.encode())
    return size + (2 if size < 126 else 4) + 4 * masked


async def _play(player: Player, socket: aiohttp.ClientWebSocketResponse[bool]) -> int:
    """Makes the longest legal play on each turn. Gives the bytes sent and received."""
    total, state, answered = 0, {}, None
    while state.get("phase") != "match_over":
        text = await socket.receive_str()
        total, message = total + _framed(text, masked=False), json.loads(text)
        state = apply_change(state, message) if message["type"] == "change" else message
        moment, answer = (state["step"], state["phase"]), None
        if state["legal"]:
            answer = {"type": "move", "step": state["step"], "cards": max(state["legal"], key=len)}
        elif state["phase"] == "deal_over":
            answer = {"type": "ready"}
        elif state["phase"] == "waiting" and state["seat"] == 0:
            answer = {"type": "start"}
        if answer and moment != answered:
            text, answered = json.dumps(answer, separators=(",", ":")), moment
            total += _framed(text, masked=True)
            await socket.send_str(text)
    await socket.close()
    await player.ask("DELETE", f"/api/tables/{player.code}/seats")
    return total


async def _match(http: aiohttp.ClientSession, url: str, people: int, protocols: list[str]) -> int:
    players = [await Player.arrive(http, url) for _ in range(people)]
    code = (await players[0].ask("POST", "/api/tables", {"kind": "private"}))["code"]
    for player in players:
        player.code = code
        await player.ask("POST", f"/api/tables/{code}/seats")
    path = f"{url}/api/tables/{code}/socket"
    sockets = [await http.ws_connect(path, headers=p.headers, protocols=protocols) for p in players]
    return (await asyncio.gather(*map(_play, players, sockets)))[0]


async def data(matches: int) -> Rows:
    """One player's bytes in a default match, with whole states and with changes."""
    with folder() as files, site(files / "site.db") as server:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
            for people in (1, 4):
                for protocols in ([], [SUBPROTOCOL]):
                    sizes = [
                        await _match(http, server.url, people, protocols) for _ in range(matches)
                    ]
                    yield {
                        "people": people,
                        "sent": "changes" if protocols else "states",
                        "mean_kb": round(mean(sizes) / 1000, 1),
                        "p90_kb": round(quantiles(sizes, n=10)[8] / 1000, 1),
                        "most_kb": round(max(sizes) / 1000, 1),
                    }
