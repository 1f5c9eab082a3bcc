"""Which guest a request is from."""

from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.http.addresses import is_https
from pusoydos.server.http.services import SERVICES
from pusoydos.store.guests import IDLE_SECONDS, Guest

COOKIE = "pusoydos"


def token_of(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # Another scheme is a proxy's password prompt, which leaves the cookie to speak.
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


async def authenticate(request: web.Request) -> Guest:
    services, token = request.app[SERVICES], token_of(request)
    guest = await services.store.guests.by_token(token) if token else None
    if token and guest is None:
        if ended := await services.store.guests.complete_transfer(token):
            services.live_tables.end_session(ended)
        guest = await services.store.guests.by_token(token)  # Also if another request completed it.
    if guest is None:
        raise Refused("unauthorized", "send a guest's token: POST /api/guests gives one")
    services.limits.requests_by_guest.spend(guest.id)
    return guest


def set_cookie(request: web.Request, response: web.Response, token: str) -> None:
    # Lax, because Strict would withhold it from a link opened in another app.
    response.set_cookie(
        COOKIE,
        token,
        max_age=IDLE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=is_https(request) or None,
    )
