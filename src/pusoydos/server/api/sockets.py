"""A table's WebSocket."""

import asyncio
from contextlib import ExitStack, suppress

from aiohttp import WSMsgType, web

from pusoydos import protocol
from pusoydos.protocol import Refused
from pusoydos.server import metrics
from pusoydos.server.addresses import client_address
from pusoydos.server.api.tables import guest_and_table
from pusoydos.server.link import Link
from pusoydos.server.replies import database_away
from pusoydos.server.room import Room
from pusoydos.server.site import SITE, Site
from pusoydos.store.database import Duplicate, Unavailable
from pusoydos.tables.commands import Said

MOVE_REFUND = 0.9
"""A move that is accepted counts a tenth against the rate, so that quick programs can play."""
_MESSAGES = WSMsgType.TEXT, WSMsgType.BINARY
_ENDINGS = WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR

routes = web.RouteTableDef()


@routes.get("/api/tables/{code}/socket")
async def connect(request: web.Request) -> web.StreamResponse:
    site, (guest, table) = request.app[SITE], await guest_and_table(request)
    code, seated = table.code, table.seat_of(guest.id) is not None
    del table  # This frame lives as long as the socket, and need not keep an old deal alive.
    socket = web.WebSocketResponse(
        timeout=1,
        autoping=False,  # Pings count against the rate like any message.
        compress=False,  # It halves the move rate and takes seven times the memory.
        decode_text=False,
        max_msg_size=protocol.MAX_MESSAGE_BYTES + 1,
    )
    if not socket.can_prepare(request):
        raise Refused("bad_request", "this route is a WebSocket")
    with ExitStack() as held:
        held.enter_context(site.limits.sockets.hold(None))
        held.enter_context(site.limits.sockets_by_address.hold(client_address(request)))
        held.enter_context(site.limits.sockets_by_guest.hold(guest.id))
        if not seated:
            held.enter_context(site.limits.onlookers.hold(code))
        room = held.enter_context(site.hall.visit(code))
        if not room.loaded:
            await room.refresh()
        if site.hall.stopping or (transport := request.transport) is None:
            raise Refused("unavailable", "the server is stopping")
        with suppress(ConnectionError):
            await socket.prepare(request)
            held.enter_context(metrics.SOCKETS.track_inprogress())
            link = Link(site.hall.post, socket, transport, guest.id, guest.session)
            held.callback(link.stop_heartbeat)
            # In its own task, a move does not wake every middleware's frame above this one.
            await asyncio.create_task(_converse(site, room, socket, link))
    return socket


async def _converse(
    site: Site, room: Room, socket: web.WebSocketResponse[bool], link: Link
) -> None:
    await room.attach(link)
    try:
        while (frame := await socket.receive()).type not in _ENDINGS:
            link.silent_beats = 0
            try:
                site.limits.messages.spend(link.guest)
                if frame.type in _MESSAGES:
                    await _answer(site, room, link, protocol.read_message(frame.data))
                elif frame.type is WSMsgType.PING:
                    await socket.pong(frame.data)
            except Refused as refused:
                metrics.REFUSALS.labels(refused.code).inc()
                link.send(protocol.error_message(refused))
                await asyncio.sleep(0.001)  # A flood waits its turn behind real players.
    finally:
        await room.detach(link)


async def _answer(site: Site, room: Room, link: Link, message: protocol.ClientMessage) -> None:
    if isinstance(message, protocol.Ping):
        link.send(protocol.PONG)
    elif isinstance(message, protocol.React):
        if (seat := room.table.seat_of(link.guest)) is None:
            raise Refused("not_seated", "you have no seat at this table")
        site.limits.reactions.spend(link.guest)
        site.hall.tell_others("react", room.code, seat, message.reaction)
        room.broadcast(protocol.reaction_message(seat, message.reaction))
    else:
        try:
            table = await room.submit(Said(link.guest, message))
        except Unavailable:
            raise database_away() from None
        except Duplicate:
            raise await site.lobby.staked_elsewhere(room.table, link.guest) from None
        if isinstance(message, protocol.MakeMove):
            site.limits.messages.refund(link.guest, MOVE_REFUND)
        elif isinstance(message, protocol.Configure):
            site.lobby.expect_bot(table.settings.bots)
