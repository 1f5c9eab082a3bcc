"""Pages that are slow to make and the same for everyone: made in a thread, and kept."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from functools import wraps

from aiohttp import web
from aiohttp.typedefs import Handler

from pusoydos.server.http.addresses import public_origin
from pusoydos.server.http.services import SERVICES
from pusoydos.server.pages.rendering import accepts_gzip, translator_for

MOST_KEPT = 64

KEPT = web.AppKey("kept", OrderedDict[Hashable, tuple[bytes, int, Mapping[str, str]]])


def _all_that_it_depends_on(request: web.Request) -> Hashable:
    services = request.app[SERVICES]
    return (
        public_origin(request) + request.path_qs,
        translator_for(request).language,
        accepts_gzip(request),
        services.notice.posted_at,
        services.compiler.readiness,
    )


def kept(make: Callable[[web.Request], web.Response]) -> Handler:
    @wraps(make)
    async def handler(request: web.Request) -> web.Response:
        pages, key = request.app[KEPT], _all_that_it_depends_on(request)
        if (page := pages.pop(key, None)) is None:
            made = await asyncio.to_thread(make, request)
            assert isinstance(made.body, bytes)
            page = made.body, made.status, dict(made.headers)
        pages[key] = page
        if len(pages) > MOST_KEPT:
            pages.popitem(last=False)
        return web.Response(body=page[0], status=page[1], headers=page[2])

    return handler
