"""What every request passes through: origin, size and rate checks, errors, and safe headers."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

from pusoydos.protocol import Refused
from pusoydos.protocol.refusals import Code
from pusoydos.server.http.addresses import client_address, is_https, public_host
from pusoydos.server.http.limits import LARGER_BODIES, MAX_BODY_BYTES
from pusoydos.server.http.replies import database_away, refusal
from pusoydos.server.http.services import SERVICES
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.database import Unavailable

_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{socket}; object-src 'none'; "
    "script-src 'self' 'wasm-unsafe-eval'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HTTP_CODES: dict[int, Code] = {404: "not_found", 405: "method_not_allowed", 413: "too_large"}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check(request)
        return await handler(request)
    except Refused as refused:
        return refusal(refused)
    except NoSuchTable:
        return refusal(Refused("table_closed", "this table has closed"))
    except Unavailable:
        return refusal(database_away())
    except web.HTTPClientError as error:
        response = refusal(Refused(_HTTP_CODES.get(error.status, "bad_request"), error.text or ""))
        if "Allow" in error.headers:
            response.headers["Allow"] = error.headers["Allow"]
        return response


def _check(request: web.Request) -> None:
    most = LARGER_BODIES.get(request.path, MAX_BODY_BYTES)
    if (request.content_length or 0) > most:
        raise Refused("too_large", f"a body may have at most {most} bytes")
    if not request.path.startswith("/static/") and request.path != "/healthz":
        request.app[SERVICES].limits.requests_by_address.spend(client_address(request))
    acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
    # Programs send no Origin, and a browser's page cannot leave it out.
    origin = request.headers.get("Origin")
    if acts and origin is not None and not _is_ours(request, origin.lower()):
        raise Refused("bad_origin", "this request came from another site's page")


def _is_ours(request: web.Request, origin: str) -> bool:
    scheme, _, host = origin.partition("://")
    default_port = {"http": ":80", "https": ":443"}.get(scheme)
    if default_port is None or (scheme == "http" and is_https(request)):
        return False
    return host.removesuffix(default_port) == public_host(request).lower().removesuffix(
        default_port
    )


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status == 101:
        return
    # Older Safari does not count a page's own socket as 'self'.
    host = public_host(request)
    socket = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) and "[" not in host else ""
    response.headers["Content-Security-Policy"] = _POLICY.format(socket=socket)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Server"] = "pusoydos"
