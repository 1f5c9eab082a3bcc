"""Finding a table by a code that someone typed, without letting them try every code."""

from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.services import SERVICES
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.guests import Guest
from pusoydos.tables.names import read_code
from pusoydos.tables.table import Phase, Table


async def find_table(request: web.Request, typed: str, guest: Guest | None) -> Table:
    services, code = request.app[SERVICES], read_code(typed)
    guessers = [(services.limits.guesses_by_address, client_address(request))]
    if guest is not None:
        guessers.append((services.limits.guesses_by_guest, guest.id))
    try:
        table = await services.live_tables.refresh(code) if code else None
    except NoSuchTable:
        table = None
    if table and guest and table.phase is not Phase.CLOSED:
        queued = any(onlooker.guest == guest.id for onlooker in table.queue)
        if queued or table.seat_of(guest.id) is not None:
            return table  # A neighbour's guessing never keeps a player from their own seat.
    for rate, key in guessers:
        rate.check(key)
    if table and table.phase is not Phase.CLOSED:
        return table
    if code and (table or await services.store.matches.last_at(code)):
        raise Refused("table_closed", "this table has closed")
    for rate, key in guessers:
        rate.spend(key)
    raise Refused("no_such_table", "no table has that code")
