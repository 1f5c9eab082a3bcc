"""The daily deals: the site's secret, each guest's try, par, and who may see a day's cards."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pusoydos.groups.daily import Field
from pusoydos.store import recording
from pusoydos.store.database import Database, Duplicate, Step
from pusoydos.tables import daily
from pusoydos.tables.consequences import Consequences
from pusoydos.tables.table import Phase, Table

_OWN_SEAT = f"JOIN deal_seats USING (match_id) WHERE seat = {daily.SEAT} AND day = ?"
_FINISHED = f"deals = {daily.DEALS}"


class Try(NamedTuple):
    code: str | None
    """None once its table has closed."""
    match: str
    deals: int

    @property
    def is_finished(self) -> bool:
        return self.deals == daily.DEALS

    @property
    def resumable_at(self) -> str | None:
        return None if self.is_finished else self.code


class Par(NamedTuple):
    match: str
    stakes: list[int]


class DailyTries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self) -> str:
        """Made by whichever server asks first, and never changed."""
        sql = "SELECT secret FROM site_secrets WHERE purpose = 'daily'"
        while not (rows := await self._database.read(sql)):
            make = "INSERT INTO site_secrets VALUES ('daily', ?) ON CONFLICT DO NOTHING"
            await self._database.write([Step(make, (secrets.token_hex(32),))])
        return str(rows[0][0])

    async def of_guest(self, guest: str, date: str) -> Try | None:
        sql = "SELECT code, match_id, deals FROM daily_tries WHERE guest_id = ? AND day = ?"
        return next(map(Try._make, await self._database.read(sql, guest, date)), None)

    async def stakes(self, own: Try) -> list[int]:
        rows = await self._database.read(
            "SELECT stakes FROM deal_seats WHERE match_id = ? AND seat = ? AND number <= ? "
            "ORDER BY number",
            own.match,
            daily.SEAT,
            own.deals,
        )
        return [stakes for (stakes,) in rows]

    async def finished_days(self, guest: str) -> list[str]:
        sql = f"SELECT day FROM daily_tries WHERE guest_id = ? AND {_FINISHED}"
        return [day for (day,) in await self._database.read(sql, guest)]

    async def field(self, date: str) -> Field:
        """It reads every try of the day."""
        found = Field([Counter() for _ in range(daily.DEALS)], Counter())
        by_deal = (
            f"SELECT number, deal_seats.stakes, COUNT(*) FROM daily_tries {_OWN_SEAT} "
            "GROUP BY number, deal_seats.stakes"
        )
        for number, stakes, players in await self._database.read(by_deal, date):
            found.deals[number - 1][stakes] = players
        by_total = (
            f"SELECT stakes, COUNT(*) FROM daily_tries WHERE day = ? AND {_FINISHED} "
            "GROUP BY stakes"
        )
        for stakes, players in await self._database.read(by_total, date):
            found.totals[stakes] = players
        return found

    async def finished_among(self, members: Sequence[str], date: str) -> list[tuple[str, int, str]]:
        """Those of these guests who finished the day, best first, with their stakes and match."""
        rows = await self._database.read(
            f"SELECT guest_id, stakes, match_id FROM daily_tries WHERE day = ? AND {_FINISHED} "
            f"AND guest_id IN ({', '.join('?' * len(members))}) ORDER BY stakes DESC, match_id",
            date,
            *members,
        )
        return [(guest, stakes, match) for guest, stakes, match in rows]

    async def par(self, date: str) -> Par | None:
        sql = f"SELECT match_id, stakes FROM daily_pars {_OWN_SEAT} ORDER BY number"
        rows = await self._database.read(sql, date)
        return Par(rows[0][0], [stakes for _, stakes in rows]) if rows else None

    async def save_par(self, ends: Sequence[Table]) -> None:
        """From the table at the end of each deal. The first server to save a day's par sets it."""
        first = ends[0]
        assert first.day
        claim = Step("INSERT INTO daily_pars VALUES (?, ?)", (first.day.date, first.match_id))
        deals = (step for table in ends for step in recording.deal_finished(table))
        with suppress(Duplicate):
            await self._database.write([claim, *recording.started(first), *deals])

    async def hides(self, date: str, match: str | None, guest: str) -> bool:
        """Whether a match of that day would show the guest cards that they have yet to play."""
        own = await self.of_guest(guest, date)
        if own and (own.is_finished or own.match == match):
            return False
        return date >= daily.date_at(self._database.now()).isoformat() or bool(own and own.code)


def steps(table: Table, consequences: Consequences) -> list[Step]:
    """What a daily table writes of its try. A guest's second of the day is a `Duplicate`."""
    assert table.day
    key, found = (table.seat(daily.SEAT).guest, table.day.date), []
    if consequences.match_started:
        sql = "INSERT INTO daily_tries (code, match_id, guest_id, day) VALUES (?, ?, ?, ?)"
        found.append(Step(sql, (table.code, table.match_id, *key)))
    if consequences.deal_finished:
        sql = "UPDATE daily_tries SET deals = ?, stakes = ? WHERE guest_id = ? AND day = ?"
        found.append(Step(sql, (table.deal_number, table.match.totals[daily.SEAT], *key)))
    if table.phase is Phase.CLOSED:
        found.append(Step("UPDATE daily_tries SET code = NULL WHERE guest_id = ? AND day = ?", key))
    return found
