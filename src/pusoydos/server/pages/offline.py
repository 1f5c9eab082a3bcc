"""The service worker, and what it downloads."""

import asyncio

from aiohttp import hdrs, web

from pusoydos.server.pages.build import WORKER, Build, make_build
from pusoydos.server.pages.rendering import PAGES, translator_for
from pusoydos.server.pages.static import respond

routes = web.RouteTableDef()

BUILDS = web.AppKey("builds", list[asyncio.Task[Build]])
"""Empty until the first request for the build, and then its one making."""


async def _build(request: web.Request) -> Build:
    builds = request.app[BUILDS]
    if not builds:
        builds.append(asyncio.create_task(asyncio.to_thread(make_build, request.app[PAGES])))
    return await asyncio.shield(builds[0])


@routes.get(f"/{WORKER}")
async def service_worker(request: web.Request) -> web.Response:
    return respond(request, (await _build(request)).worker, "no-cache")


@routes.get("/offline.json")
async def weight(request: web.Request) -> web.Response:
    size = (await _build(request)).weights[translator_for(request).language]
    return web.json_response({"bytes": size}, headers={hdrs.CACHE_CONTROL: "no-store"})


@routes.get("/static/offline/{build}/{pack}.json")
async def pack(request: web.Request) -> web.Response:
    build, asked = await _build(request), request.match_info
    found = build.packs.get(asked["pack"]) if asked["build"] == build.id else None
    # The service worker keeps its parts, so the browser need not keep the whole as well.
    return respond(request, found, "no-store")
