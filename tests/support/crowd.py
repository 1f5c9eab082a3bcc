"""Load for the fault tests: players who keep playing, and remember what they saw."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from itertools import count, pairwise
from random import Random

import aiohttp

from tests.support.barkada import gather, start_night
from tests.support.hosting import eventually
from tests.support.players import Player

THINKING_SECONDS = 0.02
QUIET_SECONDS = 1.0
"""A player pings after this much silence, and tries the next server after as much again."""
RETRY_SECONDS = 0.2
NIGHT_OWLS = "Ana", "Ben", "Cora", "Dino", "Ely"
NIGHT = {"matches": 12, "deals": 2}
_ABRUPT = aiohttp.ClientWSTimeout(ws_close=0.01)


class Crowd:
    """An async context manager. Tables of four span the servers, and lone players face bots.

    Beside them, a group plays game nights of short matches, so that faults meet its seatings too.
    """

    def __init__(self, http, urls, tables_of_four=4, lone_players=2):
        self.http = http
        self.urls = urls
        self.players = []
        self.announced = {}
        """The longest list of moves that anyone was sent, by match and deal."""
        self.contradictions = []
        self.refusals = Counter()
        self.close_codes = Counter()
        self.steps = {}
        self.members = []
        self.night_steps = Counter()
        self._sizes = [4] * tables_of_four + [1] * lone_players
        self._moved_at = {}
        self._rng = Random(7)
        self._tasks = []

    async def __aenter__(self):
        for size in self._sizes:
            await self._seat(size)
        self._tasks = [asyncio.create_task(self._attend(player)) for player in self.players]
        self.members = await gather(self.http, self.urls, NIGHT_OWLS)
        await start_night(self.members, **NIGHT)
        self._tasks += [asyncio.create_task(self._attend(member)) for member in self.members]
        await self.plays_on()
        return self

    async def __aexit__(self, *error):
        await self.go_home()

    async def go_home(self):
        for task in self._tasks:
            task.cancel()
        for ending in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending

    async def plays_on(self, moves=10):
        """Wait until every table, and the night, has made this many more moves."""
        goals = {code: step + moves for code, step in self.steps.items()}
        night_goal = self.night_steps.total() + moves

        async def reached():
            for task in self._tasks:
                assert not task.done(), task.exception()
            late = [code for code, goal in goals.items() if self.steps[code] < goal]
            return not late and self.night_steps.total() >= night_goal

        await eventually(reached)

    def longest_pause(self, since):
        """The longest that any table went without a move, from a `time.monotonic()` on."""
        return max(
            later - max(earlier, since)
            for times in self._moved_at.values()
            for earlier, later in pairwise([*times, time.monotonic()])
            if later > since
        )

    async def _seat(self, size):
        homes = [self.urls[(len(self.players) + n) % len(self.urls)] for n in range(size)]
        host, *others = players = [await Player.arrive(self.http, url) for url in homes]
        await host.open_table("private" if others else "quick")
        for player in others:
            await player.join(host.code)
        await host.send("start")
        for player in players:
            await player.until(lambda state: state["phase"] == "playing")
            assert player.state["table"]["for_chips"]
            await player.socket.close()
        self.players += players
        self.steps[host.code], self._moved_at[host.code] = 0, [time.monotonic()]

    async def _attend(self, player):
        for attempt in count(self.urls.index(player.url)):
            if asyncio.current_task().cancelling():  # A dying connection's error can hide it.
                return
            url = self.urls[attempt % len(self.urls)]
            with suppress(aiohttp.ClientError, OSError):
                async with asyncio.timeout(2 * QUIET_SECONDS):
                    if player in self.members:
                        await self._follow_the_night(player, url)
                    path = f"{url}/api/tables/{player.code}/socket"
                    socket = await self.http.ws_connect(
                        path, headers=player.headers, timeout=_ABRUPT
                    )
                async with socket:
                    await self._converse(player, socket)
            await asyncio.sleep(RETRY_SECONDS * self._rng.uniform(0.5, 1))

    async def _follow_the_night(self, member, url):
        """Find the member's table. The leader cuts each break short, and starts another night."""

        async def ask(method, path="", body=None):
            address = f"{url}/api/groups/{member.group}/night{path}"
            async with self.http.request(method, address, json=body, headers=member.headers) as r:
                r.raise_for_status()
                return await r.json()

        night, leads = await ask("GET"), member is self.members[0]
        if night["phase"] == "over" and leads:
            night = await ask("POST", body=NIGHT)
        if night["phase"] == "gathering":
            night = await ask("POST", "/players")
            if leads and len(night["players"]) == len(self.members):
                night = await ask("POST", "/start")
        elif night["next_at"] and leads:
            night = await ask("POST", "/next")
        if night["table"] != member.code:
            member.code, member.state = night["table"], {"step": 0}
        if member.code is None:
            raise ConnectionError("not seated yet")

    async def _converse(self, player, socket):
        while True:
            try:
                frame = await socket.receive(QUIET_SECONDS)
            except TimeoutError:
                await socket.send_json({"type": "ping"})
                frame = await socket.receive(QUIET_SECONDS)
            if frame.type is not aiohttp.WSMsgType.TEXT:
                self.close_codes[socket.close_code] += 1
                return
            message = frame.json()
            if message["type"] == "state":
                self._witness(player, message)
                if message["phase"] == "match_over" and player in self.members:
                    return
                await self._act(player.state, socket)
            elif message["type"] == "error":
                self.refusals[message["code"]] += 1
                if message["code"] == "unavailable":
                    await asyncio.sleep(RETRY_SECONDS)
                    await self._act(player.state, socket)

    async def _act(self, state, socket):
        if state["legal"]:
            await asyncio.sleep(self._rng.uniform(0, THINKING_SECONDS))
            cards = max(state["legal"], key=len)
            await socket.send_json({"type": "move", "step": state["step"], "cards": cards})
        elif state["phase"].endswith("_over") and not state["seats"][state["seat"]]["ready"]:
            await socket.send_json({"type": "ready"})

    def _witness(self, player, state):
        if state["step"] < player.state["step"]:
            self.contradictions.append(f"{player.code} went back from {player.state['step']}")
        player.state = state
        if player in self.members:
            self.night_steps[player.code] = max(self.night_steps[player.code], state["step"])
        elif state["step"] > self.steps[player.code]:
            self.steps[player.code] = state["step"]
            self._moved_at[player.code].append(time.monotonic())
        moves = [
            (move[0], frozenset(move[1].split() if move[1:] else ()))
            for trick in state["tricks"]
            for move in trick
        ]
        if state["match"] is None:
            return
        deal = state["match"], state["deal"]
        shorter, longer = sorted([moves, self.announced.get(deal, [])], key=len)
        if longer[: len(shorter)] != shorter:
            self.contradictions.append(f"{deal} was announced in two ways")
        self.announced[deal] = longer
