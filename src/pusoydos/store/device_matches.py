"""Adding the matches that devices report to the history. Nothing else is written for them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from pusoydos.protocol import Refused
from pusoydos.store import guests, recording, snapshots
from pusoydos.store.database import Conflict, Database, Duplicate, Step
from pusoydos.store.matches import Matches, StoredMatch
from pusoydos.tables.from_device import SEAT
from pusoydos.tables.table import Table

DEALS_A_WRITE = 4
"""A long match goes in parts, and matches take turns, so that no move waits long behind them."""


class DeviceMatches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._guests = guests.Guests(database)
        self._matches = Matches(database)
        self._turn = asyncio.Lock()

    async def add(self, guest: str, ends: Sequence[Table]) -> None:
        """Store the deals that are not stored yet. `ends` is the table at the end of each."""
        assert ends[0].match_id
        while not await self._guests.is_deleted(guest):
            stored = await self._matches.get(ends[0].match_id)
            if stored and stored.deals >= len(ends):
                return
            earlier = await self._matches.dumped_deals(stored) if stored else []
            if not all(map(snapshots.is_deal_at, ends, earlier)):
                raise Refused("bad_match", "its first deals are not those that were sent before")
            # If another tab or server was first, what is left is found again.
            with suppress(Conflict, Duplicate):
                await self._write(guest, ends, stored)
                return

    async def leave(self, guest: str, match_id: str) -> None:
        """A match that has ended meanwhile keeps its outcome."""
        sql = (
            "UPDATE match_seats SET stayed = FALSE WHERE guest_id = ? "
            "AND match_id = (SELECT id FROM matches WHERE id = ? AND winner IS NULL)"
        )
        await self._database.write([guests.lock(guest), Step(sql, (guest, match_id))])

    async def _write(self, guest: str, ends: Sequence[Table], stored: StoredMatch | None) -> None:
        first_deal = _first_deal(guest, stored)
        ends = [table.changing_seat(SEAT, first_deal=first_deal) for table in ends]
        kept = "UPDATE guests SET expires_at = ? WHERE id = ?"
        unchanged = "UPDATE matches SET deals = deals WHERE id = ? AND deals = ?"
        for done in range(stored.deals if stored else 0, len(ends), DEALS_A_WRITE):
            table = ends[done]
            steps = [guests.lock(guest), Step(kept, (table.since + guests.IDLE_SECONDS, guest))]
            if done:
                steps.append(Step(unchanged, (table.match_id, done), must_change=True))
            else:
                steps += recording.started(table)
            for table in ends[done : done + DEALS_A_WRITE]:
                steps += recording.deal_finished(table)
            async with self._turn:
                await self._database.write(steps)


def _first_deal(guest: str, stored: StoredMatch | None) -> int:
    """If the browser has changed its guest in mid-match, the deals already sent stay the last's."""
    if stored is None:
        return 1
    holder = stored.seats[SEAT][-1]
    return holder.first_deal if holder.guest == guest else stored.deals + 1
