"""A group: making and joining one, its settings, its members and its tables."""

from aiohttp import web
from msgspec import Struct

from pusoydos.groups import commands, messages
from pusoydos.groups.group import MAX_NAME_LENGTH, MAX_TABLES, Group
from pusoydos.protocol import Configure, Refused
from pusoydos.protocol.replies import Seating
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.group_lookup import find_group, leader_and_group, member_and_group, submit
from pusoydos.server.http.naming import check_name
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.routes.tables import seated
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import GUEST, authenticate
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.names import clean_name
from pusoydos.tables.table import Phase

routes = web.RouteTableDef()


class NewGroup(Struct):
    name: str


class Changes(Configure, frozen=True):
    name: str | None = None
    reactions: list[str] | None = None


class Appointment(Struct):
    leader: bool


class Heir(Struct):
    to: str


def page(request: web.Request, group: Group) -> web.Response:
    is_member = group.has_member(request[GUEST].id)  # A leader can remove themselves.
    return reply(request.app[SERVICES].group_feeds.page(group) if is_member else {})


@routes.post("/api/groups")
async def create(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    name = (await read_body(request, NewGroup)).name
    services.limits.groups_by_guest.spend(guest.id)
    services.limits.groups_by_address.spend(client_address(request))
    await check_name(request, clean_name(name, MAX_NAME_LENGTH), of_group=True)
    founder = commands.Join(guest.id, guest.name, guest.is_program)
    return page(request, await services.live_groups.found(name, founder))


@routes.get("/api/me/groups")
async def joined(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    keys = await services.store.groups.joined_by(guest.id)
    found = [await services.live_groups.current(key) for key in keys]
    groups = [group for group in found if group and group.has_member(guest.id)]
    groups.sort(key=lambda group: -group.changed_at)
    return reply({"groups": list(map(messages.membership, groups))})


@routes.get("/api/groups/{code}")
async def show(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    return page(request, await request.app[SERVICES].live_groups.note_visit(group, guest))


@routes.patch("/api/groups/{code}")
async def edit(request: web.Request) -> web.Response:
    (guest, group), asked = await leader_and_group(request), await read_body(request, Changes)
    if asked.name and asked.name != group.name:
        await check_name(request, clean_name(asked.name, MAX_NAME_LENGTH), of_group=True)
    command = commands.Edit(guest, asked.name, asked.reactions, asked)
    return page(request, await submit(request, group, command))


@routes.post("/api/groups/{code}/link")
async def replace_link(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    return page(request, await submit(request, group, commands.ReplaceLink(guest)))


@routes.post("/api/groups/{code}/members")
async def join(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    group = await find_group(request, guest)
    command = commands.Join(guest.id, guest.name, guest.is_program, group.code)
    return page(request, await submit(request, group, command))


@routes.delete("/api/groups/{code}/members")
async def leave(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    await submit(request, group, commands.Leave(guest))
    return reply({})


@routes.delete("/api/groups/{code}/members/{id}")
async def remove(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    command = commands.Remove(guest, request.match_info["id"])
    return page(request, await submit(request, group, command))


@routes.patch("/api/groups/{code}/members/{id}")
async def appoint(request: web.Request) -> web.Response:
    (guest, group), asked = await leader_and_group(request), await read_body(request, Appointment)
    command = commands.Appoint(guest, request.match_info["id"], asked.leader)
    return page(request, await submit(request, group, command))


@routes.post("/api/groups/{code}/members/{id}/standing")
async def pass_standing(request: web.Request) -> web.Response:
    (guest, group), asked = await leader_and_group(request), await read_body(request, Heir)
    command = commands.PassStanding(guest, request.match_info["id"], asked.to)
    return page(request, await submit(request, group, command))


@routes.get("/api/groups/{code}/removed")
async def removed(request: web.Request) -> web.Response:
    _, group = await leader_and_group(request)
    return reply({"removed": messages.removed(group)})


@routes.delete("/api/groups/{code}/removed/{id}")
async def readmit(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    group = await submit(request, group, commands.Readmit(guest, request.match_info["id"]))
    return reply({"removed": messages.removed(group)})


@routes.get("/api/groups/{code}/activity")
async def activity(request: web.Request) -> web.Response:
    services, (_, group) = request.app[SERVICES], await member_and_group(request)
    visitors = [guest for guest, _ in await services.store.groups.visitors(group.id)]
    return reply(messages.activity(*await services.live_groups.with_tables(group.id), visitors))


@routes.post("/api/groups/{code}/tables")
async def open_table(request: web.Request) -> web.Response:
    services, (guest, group) = request.app[SERVICES], await member_and_group(request)
    services.limits.tables_by_guest.spend(guest)
    services.limits.tables_by_address.spend(client_address(request))
    group, reports = await services.live_groups.with_tables(group.id)
    tables = {code: r for code, r in reports.items() if not KINDS[r.kind].seated_by_site}
    for code, report in tables.items():
        if report.phase is Phase.WAITING and guest in report.holders:
            return reply(
                Seating(code=code, seat=[s and s.guest for s in report.seats].index(guest))
            )
    if len(tables) >= MAX_TABLES:
        raise Refused("too_many_tables", f"a group may have {MAX_TABLES} tables open")
    settings = group.house_rules.settings()
    return seated(
        await services.lobby.seat(request[GUEST], "group", settings, group.id), request[GUEST]
    )
