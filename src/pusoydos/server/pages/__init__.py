"""What a browser opens: static files, the client's shell and the guides."""

from aiohttp import web

from pusoydos.server.pages import install, shell, static
from pusoydos.server.pages.guides import routes as guides
from pusoydos.server.pages.rendering import SITE, load_site


def setup(app: web.Application) -> None:
    """Add every page to the app. The files are read once, now."""
    app[SITE] = load_site()
    app.add_routes([*static.routes, *shell.routes, *guides.routes, *install.routes])
    app.middlewares.append(shell.friendly_not_found)
