"""JSON in and out of HTTP."""

import asyncio
from typing import TypeVar

import msgspec
from aiohttp import web

from pusoydos.protocol import Refused, read_json
from pusoydos.protocol.refusals import STATUSES, Code
from pusoydos.server import metrics
from pusoydos.server.http.limits import LARGER_BODIES, MAX_BODY_BYTES
from pusoydos.server.workers.job_queue import Progress

_T = TypeVar("_T")
BODY_SECONDS = 10


def reply(body: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body),
        status=status,
        content_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


def result_or_progress(outcome: msgspec.Raw | Progress) -> web.Response:
    """A job queue's result; or 202, which tells the client to ask again."""
    if isinstance(outcome, Progress):
        return reply({"waiting": True, **msgspec.structs.asdict(outcome)}, 202)
    return reply(outcome)


def refusal(refused: Refused) -> web.Response:
    metrics.REFUSALS.labels(refused.code).inc()
    response = reply(refused.body, STATUSES[refused.code])
    if response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif response.status in (429, 503):
        response.headers["Retry-After"] = "2"
    return response


def database_away() -> Refused:
    return Refused("unavailable", "the server cannot save right now: try again in a moment")


async def read_body(request: web.Request, shape: type[_T], code: Code = "bad_request") -> _T:
    """The JSON body, checked against a struct or refused with `code`. No body reads as `{}`."""
    return await decode_body(await receive_body(request), shape, code)


async def receive_body(request: web.Request) -> bytes:
    if most := LARGER_BODIES.get(request.path):
        request = request.clone(client_max_size=most + 1)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Refused("bad_request", "the body did not arrive whole") from None


async def decode_body(data: bytes, shape: type[_T], code: Code) -> _T:
    data = data.removeprefix(b"\xef\xbb\xbf").strip() or b"{}"
    decoder = msgspec.json.Decoder(shape)
    if len(data) > MAX_BODY_BYTES:
        return await asyncio.to_thread(read_json, data, decoder, code)
    return read_json(data, decoder, code)
