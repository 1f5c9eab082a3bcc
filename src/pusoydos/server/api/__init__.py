"""The routes under /api."""

from aiohttp import web

from pusoydos.server.api import guests, matches, sockets, tables


def setup(app: web.Application) -> None:
    for module in (guests, tables, sockets, matches):
        app.add_routes(module.routes)
