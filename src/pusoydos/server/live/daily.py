"""The daily deals on a running site: which day it is, its par, and how everyone is doing."""

import asyncio
import datetime

from pusoydos.groups.daily import Field
from pusoydos.server.live.context import Context
from pusoydos.store.daily import Par
from pusoydos.tables import daily
from pusoydos.tables.daily import Day

CROWD = 500
CROWD_SECONDS = 30
"""The results of a day that a crowd has played are counted at most this often."""


class Days:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._tries = context.store.daily
        self._secret = ""
        self._playing: dict[str, asyncio.Task[object]] = {}
        """By date, the work on a par that is not saved yet."""
        self._crowds: dict[str, tuple[float, Field]] = {}
        """By date, when a crowd was counted, and how it had done."""
        self._counting = asyncio.Lock()

    async def start(self) -> None:
        self._secret = await self._tries.secret()

    def date(self) -> datetime.date:
        return daily.date_at(self._context.now())

    def today(self) -> Day:
        return daily.day_of(self._secret, self.date().isoformat())

    async def field(self, date: str) -> Field:
        async with self._counting:  # One at a time, so that moves still get to read.
            now = self._context.now()
            self._crowds = {d: c for d, c in self._crowds.items() if now < c[0] + CROWD_SECONDS}
            if date in self._crowds:
                return self._crowds[date][1]
            field = await self._tries.field(date)
            if field.deals[0].total() >= CROWD:
                self._crowds[date] = now, field
            return field

    async def par(self, date: str, patience: float = 0) -> Par | None:
        """If it is missing, have it played, and wait that many seconds for it."""
        if (found := await self._tries.par(date)) or not self._context.bots.can_set_par:
            return found
        if date not in self._playing:
            self._playing[date] = self._context.background.spawn(self._set_par(date))
        if not patience:
            return None
        await asyncio.wait([self._playing[date]], timeout=patience)
        return await self._tries.par(date)

    async def _set_par(self, date: str) -> None:
        context, day = self._context, daily.day_of(self._secret, date)
        try:
            await self._tries.save_par(await context.bots.play_par(day, context.now()))
        finally:
            del self._playing[date]  # After a failure, whoever asks next starts it again.
