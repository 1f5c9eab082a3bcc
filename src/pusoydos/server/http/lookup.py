"""Finding a table by a code that someone typed, without letting them try every code."""

from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.limits import Rate
from pusoydos.server.http.services import SERVICES
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.guests import Guest
from pusoydos.tables.names import read_code
from pusoydos.tables.table import Phase, Table


def guessers(request: web.Request, guest: Guest | None) -> list[tuple[Rate, str]]:
    """The limits that a wrong code counts against, each with its key."""
    limits = request.app[SERVICES].limits
    by_guest = [(limits.guesses_by_guest, guest.id)] if guest else []
    return [(limits.guesses_by_address, client_address(request)), *by_guest]


async def check_may_see_day(
    request: web.Request, date: str, match: str | None, guest: Guest | None
) -> None:
    if guest is None or await request.app[SERVICES].store.daily.hides(date, match, guest.id):
        raise Refused("daily_unfinished", "these are daily deals: finish your own first")


async def find_table(request: web.Request, typed: str, guest: Guest | None) -> Table:
    services, code = request.app[SERVICES], read_code(typed)
    try:
        table = await services.live_tables.refresh(code) if code else None
    except NoSuchTable:
        table = None
    if table and table.group and table.phase is not Phase.CLOSED:
        if guest and await services.store.groups.has_member(table.group, guest.id):
            return table
        for rate, key in guessers(request, guest):
            rate.check(key)
        raise Refused("not_member", "this table is for the members of a group")
    if table and guest and table.phase is not Phase.CLOSED:
        queued = any(onlooker.guest == guest.id for onlooker in table.queue)
        if queued or table.seat_of(guest.id) is not None:
            return table  # A neighbour's guessing never keeps a player from their own seat.
    for rate, key in guessers(request, guest):
        rate.check(key)
    if table and table.phase is not Phase.CLOSED:
        if table.day:
            await check_may_see_day(request, table.day.date, table.match_id, guest)
        return table
    if code and (table or await services.store.matches.last_at(code)):
        raise Refused("table_closed", "this table has closed")
    for rate, key in guessers(request, guest):
        rate.spend(key)
    raise Refused("no_such_table", "no table has that code")
