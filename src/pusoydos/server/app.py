"""The aiohttp application."""

from aiohttp import web

from pusoydos.server import pages
from pusoydos.server.config import CONFIG, Config
from pusoydos.server.http import deletion, guards, routes
from pusoydos.server.http.limits import MAX_BODY_BYTES
from pusoydos.server.http.pacing import Pacer
from pusoydos.server.http.replies import database_away, reply
from pusoydos.server.http.services import SERVICES, Services


def create_app(config: Config, services: Services) -> web.Application:
    middlewares = [guards.guard, deletion.undo_if_deleted]
    if config.rate_limits:
        middlewares.insert(0, Pacer(services.limits.work_by_address).pace)
    app = web.Application(middlewares=middlewares, client_max_size=MAX_BODY_BYTES + 1)
    app[CONFIG] = config
    app[SERVICES] = services
    app.on_response_prepare.append(guards.add_headers)
    app.on_shutdown.append(_send_players_away)
    app.router.add_get("/healthz", _healthz)
    routes.setup(app)
    pages.setup(app)
    return app


async def _healthz(request: web.Request) -> web.Response:
    services = request.app[SERVICES]
    await services.store.database.read("SELECT version FROM schema_version")
    if not services.context.health.is_up or services.context.background.stopping:
        raise database_away()
    return reply({"status": "ok"})


async def _send_players_away(app: web.Application) -> None:
    await app[SERVICES].stop()
