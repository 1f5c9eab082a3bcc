"""The routes under /api."""

from aiohttp import web

from pusoydos.server.http.routes import advice, guests, learning, matches, sockets, tables


def setup(app: web.Application) -> None:
    for module in (guests, tables, sockets, matches, advice, learning):
        app.add_routes(module.routes)
