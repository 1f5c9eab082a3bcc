"""What a table's link looks like before it is opened: in a chat's preview, and as a QR code."""

import asyncio
import io
from typing import Annotated

import msgspec
import segno
from aiohttp import hdrs, web

from pusoydos.i18n import Translator
from pusoydos.protocol import Refused
from pusoydos.server.http.addresses import public_origin
from pusoydos.server.http.lookup import find_table
from pusoydos.server.http.replies import read_body
from pusoydos.server.pages.guides.differences import rule_set_name
from pusoydos.server.pages.rendering import render, translator_for
from pusoydos.server.pages.repeats import kept
from pusoydos.store.database import Unavailable
from pusoydos.tables.table import Table

routes = web.RouteTableDef()

_MAX_LINK_LENGTH = 400


class _Transfer(msgspec.Struct):
    secret: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{1,128}\Z")]


def _described(table: Table, t: Translator) -> tuple[str, str]:
    host = None if table.host is None else table.seats[table.host]
    if host and host.name:
        title = t("site.invitation.title", name=host.name)
    else:
        title = t("site.invitation.table", code=table.code)
    rules = rule_set_name(table.settings.rules, t)
    if free := table.seats.count(None):
        return title, t("site.invitation.open", rules=rules, count=free)
    return title, t("site.invitation.full", rules=rules)


@routes.get("/t/{code}")
async def table(request: web.Request) -> web.Response:
    t = translator_for(request)
    try:
        title, summary = _described(await find_table(request, request.match_info["code"], None), t)
    except (Refused, Unavailable):
        # The page is the same for a table that is gone: the client says so, and offers a way on.
        title, summary = t("site.title"), t("site.summary")
    return render(request, "app.html", title=title, summary=summary, unlisted=True)


def qr_code(request: web.Request, path: str) -> web.Response:
    link = (public_origin(request) + path).encode("utf-8", "replace")
    if len(link) > _MAX_LINK_LENGTH:
        raise Refused("bad_request", f"a link may have at most {_MAX_LINK_LENGTH} bytes")
    picture = io.BytesIO()
    # A fixed mask: trying all eight would hold the event loop several times as long.
    code = segno.make_qr(link, error="m", mask=2)
    code.save(picture, kind="svg", omitsize=True, xmldecl=False, dark="#0d1a2d", light="#fff")
    headers = {hdrs.CACHE_CONTROL: "no-store"}
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml", headers=headers)


@routes.get("/t/{code:[A-Za-z0-9]{6}}/qr.svg")
@kept
def table_qr_code(request: web.Request) -> web.Response:
    # Drawn for any code, so that it tells nobody which tables exist.
    return qr_code(request, f"/t/{request.match_info['code'].upper()}")


@routes.post("/move/qr.svg")
async def transfer_qr_code(request: web.Request) -> web.Response:
    secret = (await read_body(request, _Transfer)).secret
    return await asyncio.to_thread(qr_code, request, f"/move#{secret}")
