"""The aiohttp application."""

from aiohttp import web

from pusoydos.server import api, coaching, guards, pages
from pusoydos.server.config import CONFIG, Config
from pusoydos.server.limits import MAX_BODY_BYTES
from pusoydos.server.replies import database_away, reply
from pusoydos.server.site import SITE, Site


def create_app(config: Config, site: Site) -> web.Application:
    app = web.Application(middlewares=[guards.guard], client_max_size=MAX_BODY_BYTES + 1)
    app[CONFIG] = config
    app[SITE] = site
    app.on_response_prepare.append(guards.add_headers)
    app.on_shutdown.append(_send_players_away)
    app.router.add_get("/healthz", _healthz)
    api.setup(app)
    coaching.setup(app)
    pages.setup(app)
    return app


async def _healthz(request: web.Request) -> web.Response:
    site = request.app[SITE]
    await site.store.database.read("SELECT version FROM schema_version")
    if not site.hall.health.is_up or site.hall.stopping:
        raise database_away()
    return reply({"status": "ok"})


async def _send_players_away(app: web.Application) -> None:
    await app[SITE].hall.close()
