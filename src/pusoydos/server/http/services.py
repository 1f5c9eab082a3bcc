"""The parts of a running server, as its routes see them."""

from __future__ import annotations

from contextlib import suppress
from random import SystemRandom

from aiohttp import web

from pusoydos.server.config import Config
from pusoydos.server.http.limits import Limits
from pusoydos.server.live.lobby import Lobby
from pusoydos.server.live.registry import LiveTables
from pusoydos.server.live.upkeep import Upkeep
from pusoydos.store import Store
from pusoydos.store.database import CannotOpen, Unavailable
from pusoydos.tables.table import House


class Services:
    def __init__(self, config: Config, store: Store) -> None:
        self.store = store
        self.limits = Limits(config.rate_limits)
        self.live_tables = LiveTables(
            store, House(config.bot_delay, config.fill_after, SystemRandom())
        )
        self.upkeep = Upkeep(self.live_tables)
        self.lobby = Lobby(self.live_tables, self.upkeep, self.limits)

    @classmethod
    async def open(cls, config: Config) -> Services:
        services = cls(config, await Store.open(config.database))
        try:
            await services.upkeep.start()
        except Unavailable as error:
            await services.live_tables.close()
            await services.store.database.close()
            raise CannotOpen(f"cannot write the database: {error}") from None
        return services

    async def close(self) -> None:
        await self.live_tables.close()
        with suppress(Unavailable):
            await self.store.leases.renew(self.live_tables.server, seconds=0)
        await self.store.database.close()


SERVICES = web.AppKey("services", Services)
