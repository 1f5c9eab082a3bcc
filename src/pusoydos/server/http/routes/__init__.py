"""The routes under /api."""

from aiohttp import web

from pusoydos.server.http.routes import (
    advice,
    analysis,
    devices,
    groups,
    guests,
    learning,
    matches,
    nights,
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
    advice,
    analysis,
    learning,
    site,
    groups,
    seasons,
    nights,
)


def setup(app: web.Application) -> None:
    for module in MODULES:
        app.add_routes(module.routes)
