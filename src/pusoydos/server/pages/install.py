"""The manifest that lets a phone put the site on its home screen."""

import json

from aiohttp import web

from pusoydos.server.pages.rendering import PAGES, localized, translator_for

routes = web.RouteTableDef()

_INDIGO = "#14263f"
_ICONS = (("icon", "any"), ("maskable", "maskable"))


@routes.get("/manifest.webmanifest")
async def manifest(request: web.Request) -> web.Response:
    assets, t = request.app[PAGES].assets, translator_for(request)
    described = {
        "id": "/",
        "name": t("site.title"),
        "short_name": t("site.title"),
        "description": t("site.summary"),
        "lang": t.language,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _INDIGO,
        "theme_color": _INDIGO,
        "categories": ["games"],
        "icons": [
            {
                "src": assets.url(f"icons/{name}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, purpose in _ICONS
            for size in (192, 512)
        ],
    }
    return localized(request, json.dumps(described), "application/manifest+json")
