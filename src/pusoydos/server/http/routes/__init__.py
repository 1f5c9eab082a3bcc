"""The routes under /api."""

from aiohttp import web

from pusoydos.server.http.routes import advice, guests, learning, matches, sockets, tables
from pusoydos.server.http.services import SERVICES
from pusoydos.server.workers.job_queue import COACH_QUEUES, CoachQueues


def setup(app: web.Application) -> None:
    app[COACH_QUEUES] = CoachQueues(app[SERVICES].limits.enforced)
    app.on_shutdown.append(_close)
    for module in (guests, tables, sockets, matches, advice, learning):
        app.add_routes(module.routes)


async def _close(app: web.Application) -> None:
    await app[COACH_QUEUES].close()
