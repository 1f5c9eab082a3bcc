"""A guest's own routes."""

from contextlib import suppress

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from pusoydos.protocol import Refused
from pusoydos.protocol.replies import GuestInfo, Welcome
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.http.sign_in import COOKIE, authenticate, set_cookie, token_of
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.guests import TRANSFER_SECONDS, Guest
from pusoydos.tables.commands import Command, Leave, Rename
from pusoydos.tables.names import clean_name, nickname

routes = web.RouteTableDef()


class NewGuest(Struct):
    name: str | None = None
    bot: bool = False


class NewName(Struct):
    name: str


class Transfer(Struct):
    secret: str


def _describe(guest: Guest) -> GuestInfo:
    return GuestInfo(id=guest.id, name=guest.name, chips=guest.chips)


def _welcome(request: web.Request, guest: Guest, token: str) -> web.Response:
    response = reply(Welcome(**asdict(_describe(guest)), token=token))
    set_cookie(request, response, token)
    return response


async def _tell_tables(services: Services, guest: Guest, *commands: Command) -> None:
    for code in await services.store.tables.of_guest(guest.id):
        with suppress(NoSuchTable, Refused):  # It has closed.
            for command in commands:
                await services.live_tables.submit(code, command)


@routes.post("/api/guests")
async def create(request: web.Request) -> web.Response:
    services, asked = request.app[SERVICES], await read_body(request, NewGuest)
    typed = (asked.name or "").strip()
    name = clean_name(typed) if typed else nickname(services.context.house.rng)
    services.limits.guests_by_address.spend(client_address(request))
    return _welcome(request, *await services.store.guests.create(name, asked.bot))


@routes.get("/api/me")
async def show(request: web.Request) -> web.Response:
    response = reply(_describe(await authenticate(request)))
    if (token := token_of(request)) == request.cookies.get(COOKIE):
        set_cookie(request, response, token)  # Each visit renews it.
    return response


@routes.patch("/api/me")
async def rename(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    name = clean_name((await read_body(request, NewName)).name)
    await services.store.guests.rename(guest.id, name)
    await _tell_tables(services, guest, Rename(guest.id, name))
    return reply(_describe(guest._replace(name=name)))


@routes.delete("/api/me")
async def delete(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    # A table with an unknown rule refuses here, since it would be left with a seat for nobody.
    for code in await services.store.tables.of_guest(guest.id):
        await services.store.tables.load(code)
    await _tell_tables(services, guest, Rename(guest.id, ""), Leave(guest.id))
    await services.store.guests.delete(guest.id)
    services.live_tables.end_session(guest.session)
    response = reply({})
    response.del_cookie(COOKIE)
    return response


@routes.get("/api/me/tables")
async def held_seats(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    held = [
        {"code": t.code, "kind": t.kind, "phase": t.phase, "seat": t.seat_of(guest.id)}
        for t in await request.app[SERVICES].store.tables.resumable_by(guest.id)
    ]
    return reply({"tables": held})


@routes.get("/api/me/stats")
async def statistics(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    return reply((await request.app[SERVICES].store.matches.statistics(guest.id))._asdict())


@routes.get("/api/me/chips")
async def chip_history(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    entries = await request.app[SERVICES].store.ledger.history(guest.id)
    return reply({"entries": [entry._asdict() for entry in entries]})


@routes.post("/api/me/transfers")
async def offer_transfer(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    secret = await request.app[SERVICES].store.guests.offer_transfer(guest.id)
    return reply({"secret": secret, "expires_in": TRANSFER_SECONDS})


@routes.post("/api/transfers")
async def accept_transfer(request: web.Request) -> web.Response:
    services, asked = request.app[SERVICES], await read_body(request, Transfer)
    if not (moved := await services.store.guests.accept_transfer(asked.secret.strip())):
        raise Refused("bad_transfer", "this link has been used or has expired")
    return _welcome(request, *moved)
