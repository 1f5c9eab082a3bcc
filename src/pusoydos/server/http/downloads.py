"""A reply that the browser saves as a file."""

from aiohttp import hdrs, web


def download(body: bytes, content_type: str, name: str) -> web.Response:
    """The name goes in a header as it is, so it must hold no user's text."""
    headers = {
        hdrs.CONTENT_DISPOSITION: f'attachment; filename="pusoydos-{name}"',
        hdrs.CACHE_CONTROL: "no-store",
    }
    return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)
