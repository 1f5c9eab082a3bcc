"""A table's WebSocket."""

import asyncio
from contextlib import ExitStack, suppress

from aiohttp import WSMsgType, web

from pusoydos import protocol
from pusoydos.protocol import Refused
from pusoydos.server import metrics
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.deletion import erase_if_deleted
from pusoydos.server.http.replies import database_away
from pusoydos.server.http.routes.tables import guest_and_table
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.live.connection import Connection
from pusoydos.server.live.table import LiveTable
from pusoydos.store.database import Duplicate, Unavailable
from pusoydos.tables.commands import Said

MOVE_REFUND = 0.9
"""A move that is accepted counts a tenth against the rate, so that quick programs can play."""
_MESSAGES = WSMsgType.TEXT, WSMsgType.BINARY
_ENDINGS = WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR

routes = web.RouteTableDef()


@routes.get("/api/tables/{code}/socket")
async def connect(request: web.Request) -> web.StreamResponse:
    services, (guest, table) = request.app[SERVICES], await guest_and_table(request)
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
        held.enter_context(services.limits.sockets.hold(None))
        held.enter_context(services.limits.sockets_by_address.hold(client_address(request)))
        held.enter_context(services.limits.sockets_by_guest.hold(guest.id))
        if not seated:
            held.enter_context(services.limits.onlookers.hold(code))
        live = held.enter_context(services.live_tables.use(code))
        if not live.loaded:
            await live.refresh()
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
            )
            held.callback(connection.stop_heartbeat)
            # In its own task, a move does not wake every middleware's frame above this one.
            await asyncio.create_task(_converse(services, live, socket, connection))
    return socket


async def _converse(
    services: Services, live: LiveTable, socket: web.WebSocketResponse[bool], connection: Connection
) -> None:
    await live.attach(connection)
    try:
        await _close_if_signed_out(services, connection)
        while (frame := await socket.receive()).type not in _ENDINGS:
            connection.silent_beats = 0
            try:
                services.limits.messages.spend(connection.guest)
                if frame.type in _MESSAGES:
                    await _answer(services, live, connection, protocol.read_message(frame.data))
                elif frame.type is WSMsgType.PING:
                    await socket.pong(frame.data)
            except Refused as refused:
                metrics.REFUSALS.labels(refused.code).inc()
                connection.send(protocol.error_message(refused))
                await asyncio.sleep(0.001)  # A flood waits its turn behind real players.
    finally:
        await live.detach(connection)


async def _close_if_signed_out(services: Services, connection: Connection) -> None:
    """Signing out closes the sockets that it finds, and this one may have been on its way."""
    with suppress(Unavailable):
        if await services.store.devices.signed_out([connection.device]):
            await connection.close(protocol.CLOSE_GUEST_GONE)
            await erase_if_deleted(services, connection.guest)


async def _answer(
    services: Services, live: LiveTable, connection: Connection, message: protocol.ClientMessage
) -> None:
    if isinstance(message, protocol.Ping):
        connection.send(protocol.PONG)
    elif isinstance(message, protocol.React):
        services.limits.reactions.spend(connection.guest)
        services.context.peers.tell("react", live.code, connection.guest, message.reaction)
        live.react(connection.guest, message.reaction)
    else:
        try:
            table = await live.submit(Said(connection.guest, message))
        except Unavailable:
            raise database_away() from None
        except Duplicate:
            raise await services.lobby.staked_elsewhere(live.table, connection.guest) from None
        if isinstance(message, protocol.MakeMove):
            services.limits.messages.refund(connection.guest, MOVE_REFUND)
        elif isinstance(message, protocol.Configure):
            services.lobby.expect_bot(table.settings.bots)
