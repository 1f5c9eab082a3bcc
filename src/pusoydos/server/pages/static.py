"""Serving the files that `Assets` holds."""

import re

from aiohttp import hdrs, web

from pusoydos.server.pages.assets import Asset
from pusoydos.server.pages.rendering import PAGES, accepts_gzip

routes = web.RouteTableDef()

FOR_EVER = "public, max-age=31536000, immutable"
FOR_A_DAY = "public, max-age=86400"
# Browsers and phones ask for these at the root without being told to.
_AT_THE_ROOT = {
    "favicon.ico": "icons/icon-192.png",
    "apple-touch-icon.png": "icons/maskable-192.png",
}


def respond(request: web.Request, asset: Asset | None, caching: str) -> web.Response:
    if asset is None:
        raise web.HTTPNotFound
    headers = {
        hdrs.CONTENT_TYPE: asset.media_type,
        hdrs.CACHE_CONTROL: caching,
        hdrs.VARY: hdrs.ACCEPT_ENCODING,
    }
    if asset.gzipped is not None and accepts_gzip(request):
        return web.Response(body=asset.gzipped, headers=headers | {hdrs.CONTENT_ENCODING: "gzip"})
    return web.Response(body=asset.body, headers=headers)


@routes.get("/static/{version}/{path:.+}")
async def static_file(request: web.Request) -> web.Response:
    assets, path = request.app[PAGES].assets, request.match_info["path"]
    if request.match_info["version"] == assets.version:
        return respond(request, assets.get(path), FOR_EVER)
    # A page of another release must not run this one's code. Chats and home screens keep the
    # addresses of pictures, though.
    return respond(request, assets.get(path) if path.startswith("icons/") else None, "no-store")


@routes.get(f"/{{name:{'|'.join(map(re.escape, _AT_THE_ROOT))}}}")
async def root_icon(request: web.Request) -> web.Response:
    asset = request.app[PAGES].assets.get(_AT_THE_ROOT[request.match_info["name"]])
    return respond(request, asset, FOR_A_DAY)
