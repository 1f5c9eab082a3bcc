"""The real server inside the test's own event loop: quicker to start, and open to inspection."""

import asyncio
from contextlib import AsyncExitStack
from typing import NamedTuple

from pusoydos.server.config import Config
from pusoydos.server.http.services import Services
from pusoydos.server.running import serving
from tests.support.players import Player


class Hosted(NamedTuple):
    url: str
    services: Services
    http: object
    stack: AsyncExitStack

    async def player(self, **body):
        return await Player.arrive(self.http, self.url, **body)

    async def friends(self, count, **settings):
        """Players at a private table whose match has started, the host first."""
        players = [await self.player() for _ in range(count)]
        options = {"players": count} | settings.pop("options", {})
        await players[0].open_table("private", options=options, **settings)
        for player in players[1:]:
            await player.join(players[0].code)
        await players[0].send("start")
        for player in players:
            await player.until(lambda state: state["phase"] == "playing")
        return players

    async def stop(self):
        await self.stack.aclose()


async def start_site(stack, http, database, **config):
    own = await stack.enter_async_context(AsyncExitStack())
    settings = {"database": database, "port": 0, "bot_delay": 0, "fill_after": 600} | config
    services, port = await own.enter_async_context(serving(Config(**settings)))
    return Hosted(f"http://127.0.0.1:{port}", services, http, own)


async def eventually(check, seconds=60):
    """Wait for an async condition to hold."""
    async with asyncio.timeout(seconds):
        pause = 0.01
        while not await check():
            await asyncio.sleep(pause)
            pause = min(1.5 * pause, 0.1)  # A long wait must not use up a guest's requests.
