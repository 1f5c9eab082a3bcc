"""What a browser opens: static files, the client's shell and the guides."""

from collections import OrderedDict

from aiohttp import web

from pusoydos.server.config import CONFIG
from pusoydos.server.pages import groups, install, invitation, offline, shell, site, static
from pusoydos.server.pages.guides import routes as guides
from pusoydos.server.pages.rendering import PAGES, load_pages
from pusoydos.server.pages.repeats import KEPT

MODULES = (offline, static, shell, invitation, groups, guides, install, site)


def setup(app: web.Application) -> None:
    """Add every page to the app. The files are read once, now."""
    app[PAGES] = load_pages(app[CONFIG])
    app[KEPT] = OrderedDict()
    app[offline.BUILDS] = []
    for module in MODULES:
        app.add_routes(module.routes)
    app.middlewares.append(shell.friendly_not_found)
