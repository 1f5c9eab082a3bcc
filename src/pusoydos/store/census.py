"""Who is on the site, for its host. These read whole tables, so no route uses them."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from pusoydos.store.database import Database
from pusoydos.store.guests import NOT_DELETED

_PAGE = 5000
_LISTED = f"SELECT id, name, chips, is_program, banned_at FROM guests WHERE {NOT_DELETED}"
_PLAYED = "guest_id IS NOT NULL AND own_deals > 0 AND bot IS NULL"


class Listed(NamedTuple):
    id: str
    name: str
    chips: int
    is_program: bool
    banned: bool


class Turnout(NamedTuple):
    players: int
    returning: int
    deals: int
    """Counted once for each player in them."""


async def _listed(database: Database, condition: str, *parameters: object) -> list[Listed]:
    rows = await database.read(f"{_LISTED} AND {condition}", *parameters)
    return [Listed(row[0], row[1], row[2], bool(row[3]), row[4] is not None) for row in rows]


async def guest_by_id(database: Database, guest: str) -> Listed | None:
    return next(iter(await _listed(database, "id = ?", guest)), None)


async def guests_at(database: Database, code: str) -> list[Listed]:
    return await _listed(database, "id IN (SELECT guest_id FROM holdings WHERE code = ?)", code)


async def every_guest(database: Database) -> AsyncIterator[Listed]:
    after = ""
    while page := await _listed(database, "id > ? ORDER BY id LIMIT ?", after, _PAGE):
        for guest in page:
            yield guest
        after = page[-1].id


async def turnout(database: Database, start: float, end: float) -> Turnout:
    """The people who finished a deal of a match begun in this time, and how many had before."""
    rows = await database.read(
        "SELECT SUM(own_deals), EXISTS ("
        f"SELECT 1 FROM match_seats WHERE guest_id = m.guest_id AND started_at < ? AND {_PLAYED}"
        f") FROM match_seats AS m WHERE started_at >= ? AND started_at < ? AND {_PLAYED} "
        "GROUP BY guest_id",
        start,
        start,
        end,
    )
    return Turnout(len(rows), sum(row[1] for row in rows), sum(row[0] for row in rows))
