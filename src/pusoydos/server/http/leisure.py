"""The coach gives no advice, on a position of a guest's own making, while they are in a deal."""

from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.http.services import SERVICES
from pusoydos.store.guests import Guest
from pusoydos.tables.kinds import Starts
from pusoydos.tables.table import Phase, Table


def _forbids_help(table: Table, guest: Guest) -> bool:
    """Whether a deal is in play here whose result is set beside anyone else's."""
    if table.phase is not Phase.PLAYING or table.traits.allows_help:
        return False
    alone = all(seat.guest in (None, guest.id) for seat in table.holders().values())
    return table.deal_for_chips or not (alone and table.traits.starts is Starts.BY_HOST)


async def check_at_leisure(request: web.Request, guest: Guest) -> None:
    for table in await request.app[SERVICES].store.tables.resumable_by(guest.id):
        if _forbids_help(table, guest):
            cause = "the coach does not analyse during a daily deal, or one with others or chips"
            raise Refused("in_live_deal", cause, table=table.code)
