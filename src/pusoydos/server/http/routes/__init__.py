"""The routes under /api."""

from aiohttp import web

from pusoydos.server.http.routes import (
    advice,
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


def setup(app: web.Application) -> None:
    for module in (
        guests,
        devices,
        tables,
        sockets,
        matches,
        advice,
        learning,
        site,
        groups,
        seasons,
        nights,
    ):
        app.add_routes(module.routes)
