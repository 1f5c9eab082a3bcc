"""The routes under /api."""

from aiohttp import web

from pusoydos.server.http.routes import advice, devices, guests, learning, matches, sockets, tables


def setup(app: web.Application) -> None:
    for module in (guests, devices, tables, sockets, matches, advice, learning):
        app.add_routes(module.routes)
