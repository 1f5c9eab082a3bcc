"""Opening, joining, looking at and leaving tables."""

import msgspec
from aiohttp import web

from pusoydos.protocol import Configure, Refused, TableKind
from pusoydos.protocol.replies import Seating
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.lookup import find_table
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.store.guests import Guest
from pusoydos.tables.commands import Leave
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.messages import onlooker_state
from pusoydos.tables.settings import first_settings
from pusoydos.tables.table import Table

routes = web.RouteTableDef()


class NewTable(Configure, frozen=True):
    kind: TableKind | None = None


async def guest_and_table(request: web.Request) -> tuple[Guest, Table]:
    """The asking guest, and the open table that the route's `{code}` names."""
    guest = await authenticate(request)
    return guest, await find_table(request, request.match_info["code"], guest)


def _seated(table: Table, guest: Guest) -> web.Response:
    return reply(Seating(code=table.code, seat=table.seat_of(guest.id)))


@routes.post("/api/tables")
async def create(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    asked = await read_body(request, NewTable)
    if asked.kind is None:
        raise Refused("bad_request", f"kind must be one of {', '.join(KINDS)}")
    settings = first_settings(asked.kind, asked)
    services.limits.tables_by_guest.spend(guest.id)
    services.limits.tables_by_address.spend(client_address(request))
    return _seated(await services.lobby.seat(guest, asked.kind, settings), guest)


@routes.get("/api/tables/{code}")
async def show(request: web.Request) -> web.Response:
    context, (_, table) = request.app[SERVICES].context, await guest_and_table(request)
    return reply(msgspec.Raw(onlooker_state(table, context.now(), context.house)))


@routes.post("/api/tables/{code}/seats")
async def join(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    return _seated(await request.app[SERVICES].lobby.join(guest, table.code), guest)


@routes.delete("/api/tables/{code}/seats")
async def leave(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    await request.app[SERVICES].live_tables.submit(table.code, Leave(guest.id))
    return reply({})
