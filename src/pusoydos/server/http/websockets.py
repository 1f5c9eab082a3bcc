"""What every socket goes through: its limits, its sign-in, and reading its messages."""

import asyncio
from collections.abc import Awaitable, Callable, Sized
from contextlib import ExitStack, suppress

from aiohttp import WSMsgType, web

from pusoydos import protocol
from pusoydos.protocol import ClientMessage, Refused
from pusoydos.protocol.changes import SUBPROTOCOL
from pusoydos.server import metrics
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.deletion import erase_if_deleted
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.live.connection import Connection
from pusoydos.store.database import Unavailable
from pusoydos.store.guests import Guest

SOCKETS_A_MESSAGE = 10
"""Telling this many sockets of a message costs about as much as acting on it."""
_MESSAGES = WSMsgType.TEXT, WSMsgType.BINARY
_ENDINGS = WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR


async def accept(
    request: web.Request,
    guest: Guest,
    converse: Callable[[web.WebSocketResponse[bool], Connection], Awaitable[None]],
) -> web.StreamResponse:
    services, address = request.app[SERVICES], client_address(request)
    socket = web.WebSocketResponse(
        timeout=1,
        protocols=(SUBPROTOCOL,),
        autoping=False,  # Pings count against the rate like any message.
        compress=False,  # It halves the move rate and takes seven times the memory.
        decode_text=False,
        max_msg_size=protocol.MAX_MESSAGE_BYTES + 1,
    )
    if not socket.can_prepare(request):
        raise Refused("bad_request", "this route is a WebSocket")
    with ExitStack() as held:
        held.enter_context(services.limits.sockets.hold(None))
        held.enter_context(services.limits.sockets_by_address.hold(address))
        held.enter_context(services.limits.sockets_by_guest.hold(guest.id))
        if services.context.background.stopping or (transport := request.transport) is None:
            raise Refused("unavailable", "the server is stopping")
        with suppress(ConnectionError):
            await socket.prepare(request)
            held.enter_context(metrics.SOCKETS.track_inprogress())
            connection = Connection(
                services.context.outbox,
                socket,
                transport,
                guest.id,
                guest.device,
                guest.name,
                guest.is_program,
                address,
                guest.face,
            )
            held.callback(connection.stop_heartbeat)
            await converse(socket, connection)
    return socket


async def listen(
    services: Services,
    socket: web.WebSocketResponse[bool],
    connection: Connection,
    answer: Callable[[ClientMessage], Awaitable[None]],
    audience: Sized = (),
) -> None:
    """Until the socket closes. The connection must already be where signing out would find it."""
    await _close_if_signed_out(services, connection)
    # In its own task, a move wakes no middleware's frame. So the request is charged for coming and
    # going alone, and messages are paced by their own limits.
    await asyncio.create_task(_read(services, socket, connection, answer, audience))


async def _read(
    services: Services,
    socket: web.WebSocketResponse[bool],
    connection: Connection,
    answer: Callable[[ClientMessage], Awaitable[None]],
    audience: Sized,
) -> None:
    while (frame := await socket.receive()).type not in _ENDINGS:
        connection.silent_beats = 0
        # An address may be a whole mobile carrier, so its messages wait rather than be refused.
        cost = 1 + len(audience) // SOCKETS_A_MESSAGE
        if wait := services.limits.messages_by_address.delay(connection.address, cost):
            await asyncio.sleep(wait)
        try:
            services.limits.messages.spend(connection.guest)
            if frame.type in _MESSAGES:
                await answer(protocol.read_message(frame.data))
            elif frame.type is WSMsgType.PING:
                await socket.pong(frame.data)
        except Refused as refused:
            metrics.REFUSALS.labels(refused.code).inc()
            connection.send(protocol.error_message(refused))
            await asyncio.sleep(0.001)  # A flood waits its turn behind real players.


async def _close_if_signed_out(services: Services, connection: Connection) -> None:
    """Signing out closes the sockets that it finds, and this one may have been on its way."""
    with suppress(Unavailable):
        if await services.store.devices.signed_out([connection.device]):
            await connection.close(protocol.CLOSE_GUEST_GONE)
            await erase_if_deleted(services, connection.guest)
