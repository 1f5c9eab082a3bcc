"""Which guest a request is from."""

from aiohttp import web
from msgspec.structs import asdict

from pusoydos.protocol import Refused
from pusoydos.protocol.replies import GuestInfo, Welcome
from pusoydos.server.http.addresses import is_https
from pusoydos.server.http.agents import agent_of
from pusoydos.server.http.replies import reply
from pusoydos.server.http.services import SERVICES
from pusoydos.store.guests import IDLE_SECONDS, Guest

COOKIE = "pusoydos"
EXPECTED_GUEST = "Pusoydos-Guest"
"""A header that names whom a page shows, since another tab may have changed the cookie."""
GUEST = web.RequestKey("guest", Guest)


def token_of(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # Another scheme is a proxy's password prompt, which leaves the cookie to speak.
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


async def present_guest(request: web.Request) -> Guest | None:
    token = token_of(request)
    return await request.app[SERVICES].store.guests.by_token(token) if token else None


async def authenticate(request: web.Request) -> Guest:
    services, guest = request.app[SERVICES], await present_guest(request)
    if guest is None:
        raise unauthorized()
    services.limits.requests_by_guest.spend(guest.id)
    if guest.banned:
        raise banned()
    if not services.store.devices.is_noted(guest):
        services.live_tables.end(*await services.store.devices.note_use(guest, agent_of(request)))
    if request.headers.get(EXPECTED_GUEST, guest.id) != guest.id:
        raise other_guest()
    request[GUEST] = guest
    return guest


def unauthorized() -> Refused:
    return Refused("unauthorized", "send a guest's token: POST /api/guests gives one")


def banned() -> Refused:
    return Refused("banned", "the site's host has banned this guest")


def other_guest() -> Refused:
    return Refused("other_guest", "this browser is signed in as another guest than the one named")


def welcome(request: web.Request, guest: GuestInfo, token: str) -> web.Response:
    """The reply that signs a device in."""
    response = reply(Welcome(**asdict(guest), token=token))
    set_cookie(request, response, token)
    return response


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
