"""Signing a guest in on another device, by link or recovery phrase, and signing one out."""

from aiohttp import web
from msgspec import UNSET, Struct, UnsetType

from pusoydos.protocol import Refused
from pusoydos.protocol.replies import DeviceInfo, DeviceList, Preview
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.agents import agent_of
from pusoydos.server.http.replies import read_body, reply
from pusoydos.server.http.routes.guests import guest_info
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import (
    COOKIE,
    authenticate,
    banned,
    other_guest,
    present_guest,
    welcome,
)
from pusoydos.store import phrases
from pusoydos.store.admissions import TRANSFER_SECONDS, Admission

routes = web.RouteTableDef()


class NewTransfer(Struct):
    keep: bool = False


class Arrival(Struct, kw_only=True):
    instead_of: str | UnsetType | None = UNSET
    """The guest whom the page said that it would replace, or None if it said nobody."""


class Transfer(Arrival):
    secret: str


class Recovery(Arrival):
    phrase: str


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else int(seconds)


@routes.get("/api/me/devices")
async def devices(request: web.Request) -> web.Response:
    store, guest = request.app[SERVICES].store, await authenticate(request)
    listed = [
        DeviceInfo(
            id=device.id,
            browser=device.browser,
            system=device.system,
            signed_in_at=_whole(device.signed_in_at),
            seen_at=_whole(device.seen_at),
            current=device.id == guest.device,
        )
        for device in await store.devices.of_guest(guest.id)
    ]
    made_at = _whole(await store.admissions.phrase_made_at(guest.id))
    return reply(DeviceList(devices=listed, phrase_made_at=made_at))


@routes.delete("/api/me/devices/{id:[0-9a-f]+}")
async def sign_out(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], await authenticate(request)
    device = request.match_info["id"]
    if not await services.store.devices.sign_out(guest.id, device):
        raise Refused("no_such_device", "you are not signed in on that device")
    services.live_tables.end(device)
    response = reply({})
    if device == guest.device:
        response.del_cookie(COOKIE)
    return response


@routes.post("/api/me/transfers")
async def offer_transfer(request: web.Request) -> web.Response:
    guest, asked = await authenticate(request), await read_body(request, NewTransfer)
    secret = await request.app[SERVICES].store.admissions.offer_transfer(guest, asked.keep)
    return reply({"secret": secret, "expires_in": TRANSFER_SECONDS})


@routes.post("/api/me/recovery")
async def new_phrase(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    return reply({"phrase": await request.app[SERVICES].store.admissions.new_phrase(guest.id)})


@routes.post("/api/transfers/preview")
async def preview_transfer(request: web.Request) -> web.Response:
    return _preview(await _find(request, await read_body(request, Transfer)))


@routes.post("/api/recoveries/preview")
async def preview_recovery(request: web.Request) -> web.Response:
    return _preview(await _find(request, await read_body(request, Recovery)))


@routes.post("/api/transfers")
async def accept_transfer(request: web.Request) -> web.Response:
    return await _admit(request, await read_body(request, Transfer))


@routes.post("/api/recoveries")
async def recover(request: web.Request) -> web.Response:
    return await _admit(request, await read_body(request, Recovery))


def _wrong(asked: Transfer | Recovery) -> Refused:
    if isinstance(asked, Transfer):
        return Refused("bad_transfer", "this link has been used or has expired")
    if word := (phrases.misspelled(asked.phrase) or "")[:40]:
        return Refused("bad_phrase", f"no recovery phrase has the word {word!r}", word=word)
    return Refused("bad_phrase", f"no guest has these as their {phrases.LENGTH} words, in order")


async def _find(request: web.Request, asked: Transfer | Recovery) -> Admission:
    services = request.app[SERVICES]
    if isinstance(asked, Transfer):
        found = await services.store.admissions.by_transfer(asked.secret.strip())
    else:
        tries, address = services.limits.phrases_by_address, client_address(request)
        tries.spend(address)  # Before the answer is known, so that tries made together all count.
        if found := await services.store.admissions.by_phrase(asked.phrase):
            tries.refund(address, 1)
    if found is None:
        raise _wrong(asked)
    services.limits.requests_by_guest.spend(found.id)
    if found.banned:
        raise banned()
    return found


def _preview(found: Admission) -> web.Response:
    keep = found.replaces is None
    return reply(Preview(id=found.id, name=found.name, chips=found.chips, keep=keep))


async def _admit(request: web.Request, asked: Transfer | Recovery) -> web.Response:
    services, found = request.app[SERVICES], await _find(request, asked)
    leaving = None if asked.instead_of is UNSET else await present_guest(request)
    if leaving and leaving.id != asked.instead_of:
        raise other_guest()
    guest = await guest_info(services, found)
    if not (token := await services.store.admissions.admit(found, agent_of(request), leaving)):
        raise _wrong(asked)
    services.live_tables.end(*await services.store.devices.sign_out_surplus(found.id))
    return welcome(request, guest, token)
