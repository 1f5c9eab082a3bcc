"""The parts of a running server, as its routes see them."""

from __future__ import annotations

from contextlib import suppress
from random import SystemRandom

from aiohttp import web

from pusoydos.server.config import Config
from pusoydos.server.hall import Hall
from pusoydos.server.limits import Limits
from pusoydos.server.lobby import Lobby
from pusoydos.server.upkeep import Upkeep
from pusoydos.store import Store
from pusoydos.store.database import CannotOpen, Unavailable
from pusoydos.tables.table import House


class Site:
    def __init__(self, config: Config, store: Store) -> None:
        self.store = store
        self.limits = Limits(config.rate_limits)
        self.hall = Hall(store, House(config.bot_delay, config.fill_after, SystemRandom()))
        self.upkeep = Upkeep(self.hall)
        self.lobby = Lobby(self.hall, self.upkeep, self.limits)

    @classmethod
    async def open(cls, config: Config) -> Site:
        site = cls(config, await Store.open(config.database))
        try:
            await site.upkeep.start()
        except Unavailable as error:
            await site.hall.close()
            await site.store.database.close()
            raise CannotOpen(f"cannot write the database: {error}") from None
        return site

    async def close(self) -> None:
        await self.hall.close()
        with suppress(Unavailable):
            await self.store.leases.renew(self.hall.server, seconds=0)
        await self.store.database.close()


SITE = web.AppKey("site", Site)
