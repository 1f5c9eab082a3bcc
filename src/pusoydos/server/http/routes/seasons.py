"""A group's season: ending it, its race, its head-to-head and its export."""

import asyncio
from contextlib import suppress

from aiohttp import web

from pusoydos.groups import commands, messages
from pusoydos.protocol import Refused
from pusoydos.protocol.groups import Rivalry
from pusoydos.server.http.downloads import download
from pusoydos.server.http.group_lookup import leader_and_group, member_and_group, submit
from pusoydos.server.http.replies import reply
from pusoydos.server.http.routes.groups import page
from pusoydos.server.http.services import SERVICES
from pusoydos.store.database import Unavailable

routes = web.RouteTableDef()


@routes.post("/api/groups/{code}/seasons")
async def start_another(request: web.Request) -> web.Response:
    guest, group = await leader_and_group(request)
    group = await submit(request, group, commands.EndSeason(guest))
    with suppress(Unavailable):  # The season has ended, and the next one's end will tidy up.
        await request.app[SERVICES].store.groups.forget_past_rivalries(group)
    return page(request, group)


@routes.get("/api/groups/{code}/race")
async def race(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    request.app[SERVICES].limits.group_figures.spend(guest)
    return reply(messages.race(group))


@routes.get("/api/groups/{code}/members/{id}/rivals")
async def rivals(request: web.Request) -> web.Response:
    services, (guest, group) = request.app[SERVICES], await member_and_group(request)
    services.limits.group_figures.spend(guest)
    if not group.has_member(member := request.match_info["id"]):
        raise Refused("no_such_member", "no member of this group has that id")
    found = [
        Rivalry(rival, group.people[rival].label, *sums)
        for rival, *sums in await services.store.groups.rivalries(group, member)
        if group.has_member(rival)
    ]
    return reply({"rivals": found})


@routes.get("/api/groups/{code}/standings.csv")
async def export(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    request.app[SERVICES].limits.downloads.spend(guest)
    body = await asyncio.to_thread(messages.standings_csv, group)
    return download(body, "text/csv", f"season-{group.season.number}.csv")
