"""A group's link: its page and preview, its QR code, and its night as a calendar file."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from aiohttp import web

from pusoydos.groups.group import CODE_LENGTH, Group
from pusoydos.groups.night import Night
from pusoydos.protocol import Refused
from pusoydos.server.http.addresses import public_origin
from pusoydos.server.http.downloads import download
from pusoydos.server.http.group_lookup import find_group, member_and_group
from pusoydos.server.http.services import SERVICES
from pusoydos.server.pages.invitation import qr_code
from pusoydos.server.pages.rendering import render, translator_for
from pusoydos.server.pages.repeats import kept
from pusoydos.store.database import Unavailable
from pusoydos.tables.names import is_id

DEAL_MINUTES = 5
"""A guess, for the length of the event in a calendar."""

routes = web.RouteTableDef()


@routes.get("/g/{code}")
async def group_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    title, summary = t("site.title"), t("site.summary")
    # The page is the same for a group that is gone: the client says so.
    if not is_id(request.match_info["code"]):
        with suppress(Refused, Unavailable):
            title = t("site.group.title", name=(await find_group(request, None)).name)
            summary = t("site.group.summary")
    return render(request, "app.html", title=title, summary=summary, unlisted=True)


@routes.get(f"/g/{{code:[A-Za-z0-9]{{{CODE_LENGTH}}}}}/qr.svg")
@kept
def group_qr_code(request: web.Request) -> web.Response:
    # Drawn for any code, so that it tells nobody which groups exist.
    return qr_code(request, f"/g/{request.match_info['code'].upper()}")


@routes.get("/g/{code}/night.ics")
async def calendar(request: web.Request) -> web.Response:
    guest, group = await member_and_group(request)
    request.app[SERVICES].limits.downloads.spend(guest)
    if (night := group.the_night()).at is None:
        raise Refused("no_such_night", "this night has no time set")
    title = translator_for(request)("site.group.night", name=group.name)
    # By its id, which outlasts the link, and lets in nobody with whom a calendar is shared.
    link = f"{public_origin(request)}/g/{group.id}"
    body = await asyncio.to_thread(_calendar, group, night, night.at, title, link)
    return download(body, "text/calendar", f"night-{night.number}.ics")


def _calendar(group: Group, night: Night, at: float, title: str, link: str) -> bytes:
    import icalendar  # Most servers never need it, and it is slow to import.

    event, start = icalendar.Event(), datetime.fromtimestamp(int(at), UTC)
    for name, value in {
        "uid": f"{group.id}-{night.number}@pusoydos",
        "sequence": night.revision,
        "dtstamp": datetime.fromtimestamp(int(night.since), UTC),
        "dtstart": start,
        "dtend": start + timedelta(minutes=DEAL_MINUTES * night.matches * night.deals),
        "summary": title,
        "description": link,
    }.items():
        event.add(name, value)
    whole = icalendar.Calendar(version="2.0", prodid="-//pusoydos//game night//EN")
    whole.add_component(event)
    return bytes(whole.to_ical())
