"""What the site says of itself, and what players say to its host."""

from aiohttp import web
from msgspec import Struct

from pusoydos.protocol import Refused
from pusoydos.server.config import CONFIG
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.group_lookup import find_group
from pusoydos.server.http.lookup import find_table
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.store.guests import Guest

routes = web.RouteTableDef()


class Report(Struct):
    name: str
    table: str | None = None
    group: str | None = None


@routes.get("/api/site")
async def describe(request: web.Request) -> web.Response:
    config, services = request.app[CONFIG], request.app[SERVICES]
    return reply(
        {
            "name": config.site_name,
            "contact": config.contact,
            "notice": services.notice.words,
            "notice_at": services.notice.posted_at,
            "coach": services.compiler.readiness,
        }
    )


@routes.post("/api/reports")
async def report(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    asked = await read_body(request, Report)
    services.limits.reports_by_guest.spend(guest.id)
    services.limits.reports_by_address.spend(client_address(request))
    # By the name as it was shown, since its seat may have changed hands by now.
    for subject, name, label in await _named(request, guest, asked):
        if subject and subject != guest.id and name and label == asked.name:
            await services.store.moderation.report(subject, name, guest.id)
            return reply({})
    raise Refused("no_such_name", "nobody else here has that name now")


async def _named(
    request: web.Request, guest: Guest, asked: Report
) -> list[tuple[str | None, str, str]]:
    """The id, name and label of everything with a name, where the guest is looking."""
    if asked.table and not asked.group:
        table = await find_table(request, asked.table, guest)
        return [(p.guest, p.name, p.label) for p in (*table.holders().values(), *table.queue)]
    if asked.group and not asked.table:
        group = await find_group(request, guest, asked.group)
        people = group.people if group.has_member(guest.id) else {}
        members = ((member, person.name, person.label) for member, person in people.items())
        return [(group.id, group.name, group.name), *members]
    raise Refused("bad_request", "name either a table or a group")
