"""The routes under /api."""

from aiohttp import web

from pusoydos.server.http.routes import (
    advice,
    analysis,
    daily,
    device_matches,
    devices,
    groups,
    guests,
    learning,
    matches,
    nights,
    progress,
    seasons,
    site,
    sockets,
    tables,
)

MODULES = (
    guests,
    devices,
    tables,
    sockets,
    matches,
    device_matches,
    advice,
    analysis,
    learning,
    site,
    groups,
    seasons,
    nights,
    daily,
    progress,
)


def setup(app: web.Application) -> None:
    for module in MODULES:
        app.add_routes(module.routes)
