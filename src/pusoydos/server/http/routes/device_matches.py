"""Practice matches that were played on a device, on their way to the history."""

from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.protocol.device_match import MOST_DEALS, DeviceMatch
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.limits import DEVICE_MATCH_PATH, Rate
from pusoydos.server.http.replies import decode_body, receive_body, reply
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.store.guests import Guest
from pusoydos.tables import from_device
from pusoydos.tables.table import PROGRAM, Seat

SENT_AGAIN = 0.1
"""What a deal that is stored already counts for: it is replayed, though not written."""

routes = web.RouteTableDef()


@routes.post(DEVICE_MATCH_PATH)
async def add(request: web.Request) -> web.Response:
    guest, services = await authenticate(request), request.app[SERVICES]
    limits, address = services.limits, client_address(request)
    _checked_allowances(request, guest)  # So that a refusal does not wait for the lane.
    with limits.uploads_by_guest.hold(guest.id), limits.uploads_by_address.hold(address):
        data = await receive_body(request)  # Outside the lane, which a weak signal must not block.
        async with services.trickle.lane(address):
            return await _add(request, guest, data)


def _checked_allowances(request: web.Request, guest: Guest) -> list[tuple[Rate, str]]:
    limits = request.app[SERVICES].limits
    allowances = [
        (limits.device_deals_by_guest, guest.id),
        (limits.device_deals_by_address, client_address(request)),
    ]
    for rate, key in allowances:
        rate.check(key)
    return allowances


async def _add(request: web.Request, guest: Guest, data: bytes) -> web.Response:
    services, allowances = request.app[SERVICES], _checked_allowances(request, guest)
    reported = await decode_body(data, DeviceMatch, "bad_match")
    if len(reported.deals) > MOST_DEALS:
        raise Refused("too_large", f"a match may have at most {MOST_DEALS} deals")
    match_id, now = from_device.match_id(reported), services.context.now()
    stored = await services.store.matches.get(match_id)
    if stored is None or stored.winner is None:
        old = min(stored.deals if stored else 0, len(reported.deals))
        for rate, key in allowances:
            rate.spend(key, max(len(reported.deals) - old + SENT_AGAIN * old, 1))
        player = Seat(guest.name, guest.id, PROGRAM if guest.is_program else None)
        ends = await services.trickle.collect(from_device.replay(reported, player, now))
        await services.store.device_matches.add(guest.id, ends)
        if reported.left and ends[-1].winner is None:
            await services.store.device_matches.leave(guest.id, match_id)
    return reply({"id": match_id})
