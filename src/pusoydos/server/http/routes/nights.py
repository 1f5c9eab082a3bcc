"""A group's game night."""

from contextlib import suppress

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from pusoydos.groups import commands, messages
from pusoydos.groups.group import Group
from pusoydos.protocol import Refused
from pusoydos.server.http.group_lookup import leader_and_group, member_and_group, submit
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.services import SERVICES
from pusoydos.server.live.table import NoSuchTable
from pusoydos.tables.commands import DealNow

routes = web.RouteTableDef()


class Plan(Struct):
    matches: int
    deals: int
    at: float | None = None


async def _night(request: web.Request, guest: str, group: Group) -> web.Response:
    group, reports = await request.app[SERVICES].live_groups.with_tables(group.id)
    night = group.the_night()
    table = messages.own_table(night, reports, guest)
    return reply(replace(messages.night_info(group, night, reports), table=table))


@routes.get("/api/groups/{code}/night")
async def show(request: web.Request) -> web.Response:
    return await _night(request, *await member_and_group(request))


@routes.post("/api/groups/{code}/night")
async def plan(request: web.Request) -> web.Response:
    (guest, group), asked = await leader_and_group(request), await read_body(request, Plan)
    await submit(request, group, commands.PlanNight(guest, asked.matches, asked.deals, asked.at))
    return await _night(request, guest, group)


@routes.delete("/api/groups/{code}/night")
async def end(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    await submit(request, group, commands.EndNight(guest))
    return reply({})


@routes.post("/api/groups/{code}/night/players")
async def check_in(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    await submit(request, group, commands.CheckIn(guest))
    return await _night(request, guest, group)


@routes.delete("/api/groups/{code}/night/players")
@routes.delete("/api/groups/{code}/night/players/{id}")
async def check_out(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    await submit(request, group, commands.CheckOut(guest, request.match_info.get("id", guest)))
    return await _night(request, guest, group)


@routes.post("/api/groups/{code}/night/start")
async def start(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    await submit(request, group, commands.StartNight(guest))
    return await _night(request, guest, group)


@routes.post("/api/groups/{code}/night/next")
async def skip_break(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    await submit(request, group, commands.SkipBreak(guest))
    return await _night(request, guest, group)


@routes.post("/api/groups/{code}/night/deal")
async def deal_without_the_missing(request: web.Request) -> web.Response:
    services, (guest, group) = request.app[SERVICES], await leader_and_group(request)
    services.limits.group_changes.spend(guest)
    for table in group.the_night().tables:
        with suppress(NoSuchTable, Refused):  # It has closed.
            await services.live_tables.submit(table.code, DealNow())
    return await _night(request, guest, group)
