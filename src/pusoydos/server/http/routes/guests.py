"""A guest's own routes."""

import re
from typing import Any

from aiohttp import web
from msgspec import Struct

from pusoydos.groups import rating
from pusoydos.protocol import Refused
from pusoydos.protocol.progress import RatingHistory
from pusoydos.protocol.replies import GuestInfo
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.agents import agent_of
from pusoydos.server.http.deletion import delete_guest, rename_guest, tell_tables
from pusoydos.server.http.language_cookie import confirm_language
from pusoydos.server.http.naming import check_name
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.http.sign_in import COOKIE, authenticate, set_cookie, token_of, welcome
from pusoydos.store.admissions import Admission
from pusoydos.store.guests import Guest
from pusoydos.store.ratings import MOST_LISTED
from pusoydos.tables import faces
from pusoydos.tables.commands import ChangeFace
from pusoydos.tables.names import clean_name, nickname

routes = web.RouteTableDef()


class NewGuest(Struct):
    name: str | None = None
    bot: bool = False


class Changes(Struct):
    name: str | None = None
    face: str | None = None


async def guest_info(services: Services, guest: Guest | Admission) -> GuestInfo:
    return GuestInfo(
        id=guest.id,
        name=guest.name,
        chips=guest.chips,
        rating=round((await services.store.ratings.of_guest(guest.id)).points),
        preferences=await services.store.guests.preferences(guest.id),
        face=faces.of_guest(guest.id, guest.face),
    )


@routes.post("/api/guests")
async def create(request: web.Request) -> web.Response:
    services, asked = request.app[SERVICES], await read_body(request, NewGuest)
    typed = (asked.name or "").strip()
    name = clean_name(typed) if typed else nickname(services.context.house.rng)
    services.limits.guests_by_address.spend(client_address(request))
    if typed:
        await check_name(request, name)
    guest, token = await services.store.guests.create(name, asked.bot, agent_of(request))
    face = faces.of_guest(guest.id, guest.face)
    info = GuestInfo(id=guest.id, name=name, chips=guest.chips, rating=rating.START, face=face)
    return welcome(request, info, token)


@routes.get("/api/me")
async def show(request: web.Request) -> web.Response:
    info = await guest_info(request.app[SERVICES], await authenticate(request))
    response = reply(info)
    confirm_language(request, response, info.preferences.get("language"))
    if (token := token_of(request)) == request.cookies.get(COOKIE):
        set_cookie(request, response, token)  # Each visit renews it.
    return response


@routes.patch("/api/me")
async def change(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    asked = await read_body(request, Changes)
    if asked == Changes():
        raise Refused("bad_request", "send a name, a face or both")
    face = None if asked.face is None else faces.checked(asked.face)
    if asked.name is not None:
        name = clean_name(asked.name)
        if name != guest.name:
            await check_name(request, name)
        await rename_guest(services, guest.id, name)
        guest = guest._replace(name=name)
    if face:
        await services.store.guests.change_face(guest.id, face)
        await tell_tables(services, guest.id, ChangeFace(guest.id, face))
        guest = guest._replace(face=face)
    return reply(await guest_info(services, guest))


@routes.patch("/api/me/preferences")
async def change_preferences(request: web.Request) -> web.Response:
    guest, changes = await authenticate(request), await read_body(request, dict[str, Any])
    response = reply(await request.app[SERVICES].store.guests.change_preferences(guest.id, changes))
    confirm_language(request, response, changes.get("language"))
    return response


@routes.delete("/api/me")
async def delete(request: web.Request) -> web.Response:
    await delete_guest(request.app[SERVICES], (await authenticate(request)).id)
    response = reply({})
    response.del_cookie(COOKIE)
    return response


@routes.get("/api/me/tables")
async def held_seats(request: web.Request) -> web.Response:
    tables, guest = request.app[SERVICES].store.tables, await authenticate(request)
    held = [
        {"code": t.code, "kind": t.kind, "phase": t.phase, "seat": t.seat_of(guest.id)}
        for t in await tables.resumable_by(guest.id)
    ]
    return reply({"tables": held, "queues": await tables.queued_by(guest.id)})


@routes.get("/api/me/stats")
async def statistics(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    return reply((await request.app[SERVICES].store.matches.statistics(guest.id))._asdict())


@routes.get("/api/me/rating")
async def rating_history(request: web.Request) -> web.Response:
    ratings, guest = request.app[SERVICES].store.ratings, await authenticate(request)
    count = request.query.get("latest", str(MOST_LISTED))
    if not re.fullmatch("[0-9]{1,4}", count) or int(count) > MOST_LISTED:
        raise Refused("bad_request", f"latest must be 0 to {MOST_LISTED}")
    latest = await ratings.latest(guest.id, int(count))
    points, deals = await ratings.of_guest(guest.id)
    return reply(
        RatingHistory(rating=round(points), deals=deals, latest=latest, bots=dict(rating.BOTS))
    )


@routes.get("/api/me/chips")
async def chip_history(request: web.Request) -> web.Response:
    store, guest = request.app[SERVICES].store, await authenticate(request)
    unpaid = await store.tables.unpaid_for(guest.id)  # First: once it is false, the entry is there.
    entries = await store.ledger.history(guest.id)
    return reply({"entries": [entry._asdict() for entry in entries], "unpaid": unpaid})
