"""The mistakes that the coach has found in each guest's latest reviewed deals."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from pusoydos.protocol.values import Entry
from pusoydos.store import guests
from pusoydos.store.database import Conflict, Database, Step

MOST_DEALS = 50
"""Older ones are forgotten, so that a habit which is cured drops off the profile."""

_ADD = """
INSERT INTO reviewed_deals (guest_id, match_id, number, played_at, mistakes)
VALUES (?, ?, ?, (SELECT finished_at FROM deals WHERE match_id = ? AND number = ?), ?)
ON CONFLICT DO NOTHING
"""
_LATEST = "FROM reviewed_deals WHERE guest_id = ? ORDER BY played_at DESC, match_id, number DESC"
_TRIM = f"""
DELETE FROM reviewed_deals WHERE guest_id = ?
AND (match_id, number) NOT IN (SELECT match_id, number {_LATEST} LIMIT {MOST_DEALS})
"""
# Each of those matches has a deal of theirs, so between them they hold the latest.
_PLAYED = """
SELECT match_id, number FROM (
    SELECT match_id, seat, first_deal FROM match_seats WHERE guest_id = ? AND own_deals > 0
    ORDER BY started_at DESC LIMIT ?
) AS held JOIN deal_seats USING (match_id, seat, first_deal) JOIN deals USING (match_id, number)
WHERE own ORDER BY finished_at DESC, match_id, number DESC LIMIT ?
"""


class Mistake(Struct, frozen=True):
    index: int
    code: str
    """Its reason's."""
    loss: float
    played: Entry


class Reviewed(NamedTuple):
    match: str
    number: int
    played_at: float
    mistakes: list[Mistake]


class Mistakes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note(self, guest: str, match: str, number: int, found: Sequence[Mistake]) -> None:
        known = "SELECT 1 FROM reviewed_deals WHERE guest_id = ? AND match_id = ? AND number = ?"
        if await self._database.read(known, guest, match, number):
            return
        row = guest, match, number, match, number, msgspec.json.encode(found).decode()
        with suppress(Conflict):  # The guest has just been deleted.
            await self._database.write(
                [guests.lock(guest), Step(_ADD, row), Step(_TRIM, (guest, guest))]
            )

    async def of_guest(self, guest: str) -> list[Reviewed]:
        """The last played first."""
        sql = f"SELECT match_id, number, played_at, mistakes {_LATEST}"
        return [
            Reviewed(match, number, at, msgspec.json.decode(text, type=list[Mistake]))
            for match, number, at, text in await self._database.read(sql, guest)
        ]

    async def last_played(self, guest: str, count: int) -> list[tuple[str, int]]:
        """The guest's latest deals, reviewed or not, each as its match and number."""
        rows = await self._database.read(_PLAYED, guest, count, count)
        return [(match, number) for match, number in rows]
