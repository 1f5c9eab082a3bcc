"""The coach's routes: reviews, hints, puzzles and the lesson."""

from aiohttp import web

from pusoydos.server.coaching import advice, learning
from pusoydos.server.coaching.desks import DESKS, Desks
from pusoydos.server.site import SITE


def setup(app: web.Application) -> None:
    app[DESKS] = Desks(app[SITE].limits.enforced)
    app.add_routes(advice.routes)
    app.add_routes(learning.routes)
    app.on_shutdown.append(_close)


async def _close(app: web.Application) -> None:
    await app[DESKS].close()
