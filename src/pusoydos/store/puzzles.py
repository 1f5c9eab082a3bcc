"""The puzzles that each guest has solved."""

from contextlib import suppress

from pusoydos.store import guests
from pusoydos.store.database import Conflict, Database, Step

_SOLVE = """
INSERT INTO solved_puzzles (guest_id, number, day) VALUES (?, ?, ?)
ON CONFLICT (guest_id, number) DO UPDATE SET day = excluded.day
"""


class Puzzles:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note_solved(self, guest: str, number: int, date: str) -> None:
        if await self.last_solved(guest, number) != date:
            with suppress(Conflict):  # The guest has just been deleted.
                await self._database.write(
                    [guests.lock(guest), Step(_SOLVE, (guest, number, date))]
                )

    async def last_solved(self, guest: str, number: int) -> str | None:
        sql = "SELECT day FROM solved_puzzles WHERE guest_id = ? AND number = ?"
        return next((day for (day,) in await self._database.read(sql, guest, number)), None)

    async def solved_by(self, guest: str) -> int:
        sql = "SELECT COUNT(*) FROM solved_puzzles WHERE guest_id = ?"
        return int((await self._database.read(sql, guest))[0][0])
