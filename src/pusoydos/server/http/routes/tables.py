"""Opening, joining, looking at and leaving tables, and waiting for a seat at one."""

import msgspec
from aiohttp import web

from pusoydos.protocol import Configure, Refused, TableKind
from pusoydos.protocol.replies import Offer, QueuePlace, Seating
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.lookup import find_table
from pusoydos.server.http.pacing import add_to_bill
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.store.guests import Guest
from pusoydos.tables.commands import Leave, StepBack
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.messages import onlooker_state
from pusoydos.tables.settings import first_settings
from pusoydos.tables.table import Table

_OPENING_SECONDS = 0.003
"""About what the server spends on the moves that bots may make before a person's first."""

routes = web.RouteTableDef()


class NewTable(Configure, frozen=True):
    kind: TableKind | None = None


class Leaving(msgspec.Struct):
    if_free: bool = False


async def guest_and_table(request: web.Request) -> tuple[Guest, Table]:
    """The asking guest, and the open table that the route's `{code}` names."""
    guest = await authenticate(request)
    return guest, await find_table(request, request.match_info["code"], guest)


def seated(table: Table, guest: Guest) -> web.Response:
    seat = table.seat_of(guest.id)
    assert seat is not None
    return reply(Seating(code=table.code, seat=seat))


def _place(table: Table, guest: Guest) -> web.Response:
    position = next((n for n, o in enumerate(table.queue, 1) if o.guest == guest.id), None)
    return reply(QueuePlace(position=position, seat=table.seat_of(guest.id)))


@routes.post("/api/tables")
async def create(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    asked = await read_body(request, NewTable)
    kinds = [kind for kind, traits in KINDS.items() if not traits.in_group]
    if asked.kind is None or asked.kind not in kinds:
        raise Refused("bad_request", f"kind must be one of {', '.join(kinds)}")
    settings = first_settings(asked.kind, asked)
    services.limits.tables_by_guest.spend(guest.id)
    services.limits.tables_by_address.spend(client_address(request))
    add_to_bill(_OPENING_SECONDS)
    if not KINDS[asked.kind].once_a_day:
        return seated(await services.lobby.seat(guest, asked.kind, settings), guest)
    day = services.days.today()
    table = await services.lobby.seat_for_day(guest, asked.kind, settings, day)
    await services.days.par(day.date)  # So that it is there by the end of the first deal.
    return seated(table, guest)


@routes.get("/api/tables/{code}")
async def show(request: web.Request) -> web.Response:
    context, (guest, table) = request.app[SERVICES].context, await guest_and_table(request)
    return reply(msgspec.Raw(onlooker_state(table, guest.id, context.now(), context.house)))


@routes.post("/api/tables/{code}/seats")
async def join(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    return seated(await request.app[SERVICES].lobby.join(guest, table.code), guest)


@routes.delete("/api/tables/{code}/seats")
async def leave(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    asked = await read_body(request, Leaving)
    if not (table.traits.once_a_day and table.in_match):  # The day's only try is kept for them.
        await request.app[SERVICES].live_tables.submit(table.code, Leave(guest.id, asked.if_free))
    return reply({})


@routes.post("/api/tables/{code}/queue")
async def queue(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    return _place(await request.app[SERVICES].lobby.queue(guest, table), guest)


@routes.delete("/api/tables/{code}/queue")
async def leave_queue(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    live_tables = request.app[SERVICES].live_tables
    return _place(await live_tables.submit(table.code, StepBack(guest.id)), guest)


@routes.get("/api/tables/{code}/offer")
async def offer(request: web.Request) -> web.Response:
    lobby, (guest, table) = request.app[SERVICES].lobby, await guest_and_table(request)
    return reply(Offer(code=await lobby.offer(guest, table), playing=await lobby.people_playing()))


@routes.get("/api/playing")
async def playing(request: web.Request) -> web.Response:
    return reply({"playing": await request.app[SERVICES].lobby.people_playing()})
