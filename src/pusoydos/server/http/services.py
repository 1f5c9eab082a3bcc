"""The parts of a running server, as its routes see them."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from random import SystemRandom

from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.config import Config
from pusoydos.server.http.limits import Limits
from pusoydos.server.http.pacing import Trickle
from pusoydos.server.live import group_feeds, groups
from pusoydos.server.live.background import Background
from pusoydos.server.live.connection import Outbox
from pusoydos.server.live.context import Context
from pusoydos.server.live.daily import Days
from pusoydos.server.live.group_news import GroupNews
from pusoydos.server.live.health import DatabaseHealth
from pusoydos.server.live.lobby import Lobby
from pusoydos.server.live.peers import Peers
from pusoydos.server.live.registry import LiveTables
from pusoydos.server.live.table import NoSuchTable
from pusoydos.server.live.upkeep import Upkeep
from pusoydos.server.workers.compiler import Compiler
from pusoydos.server.workers.house_bots import HouseBots
from pusoydos.server.workers.job_queue import JobQueue
from pusoydos.store import Store
from pusoydos.store.database import CannotOpen, Unavailable
from pusoydos.store.moderation import Notice
from pusoydos.tables.names import new_id
from pusoydos.tables.table import House


class Services:
    def __init__(self, config: Config, store: Store) -> None:
        limited, rng = config.rate_limits, SystemRandom()
        self.store = store
        self.compiler = compiler = Compiler()
        self.notice = Notice({}, None)
        """The host's, by language."""
        self.limits = limits = Limits(limited)
        self.trickle = Trickle()
        peers = Peers(store.database, own_id=new_id(rng)[:10])
        self.context = Context(
            now=store.database.now,
            house=House(config.bot_delay, config.fill_after, rng),
            store=store,
            health=DatabaseHealth(),
            bots=HouseBots(self.compiler),
            outbox=Outbox(),
            peers=peers,
            group_news=GroupNews(peers),
            background=Background(harmless=(Refused, NoSuchTable, Unavailable)),
        )
        self.live_tables = LiveTables(self.context)
        self.upkeep = Upkeep(self.context, self.live_tables)
        self.lobby = Lobby(self.context, self.live_tables, self.upkeep, limited)
        self.days = Days(self.context)
        self.live_groups = groups.LiveGroups(self.context, self.live_tables)
        self.group_feeds = group_feeds.GroupFeeds(self.context, self.live_tables, self.live_groups)
        self.reviews = JobQueue("reviews", limits.reviews.spend, limited, 19, compiler)
        self.hints = JobQueue("hints", limits.hints.spend, limited, 10, compiler)
        self.analyses = JobQueue("analyses", limits.analyses.spend, limited, 15, compiler)
        self.puzzles = JobQueue("puzzle moves", limits.puzzle_moves.spend, limited, niceness=10)

    @classmethod
    async def open(cls, config: Config) -> Services:
        services = cls(config, await Store.open(config.database))
        try:
            await services.days.start()
            await services.upkeep.start(
                (groups.SWEEP_SECONDS, services.live_groups.sweep),
                (group_feeds.POLL_SECONDS, services.group_feeds.poll),
            )
        except Unavailable as error:
            await services.stop()
            await services.store.database.close()
            raise CannotOpen(f"cannot write the database: {error}") from None
        return services

    async def stop(self) -> None:
        """Send the players away and end the workers. Requests under way still have the store."""
        await self.live_tables.close()
        queues = self.reviews, self.hints, self.analyses, self.puzzles
        thinkers = self.compiler, self.context.bots, *queues
        await asyncio.gather(*(thinker.close() for thinker in thinkers))

    async def close(self) -> None:
        await self.stop()
        with suppress(Unavailable):
            await self.store.leases.renew(self.context.peers.own_id, seconds=0)
        await self.store.database.close()


SERVICES = web.AppKey("services", Services)
