"""A table's WebSocket, and a group's."""

from contextlib import ExitStack
from functools import partial
from typing import get_args

from aiohttp import web

from pusoydos import protocol
from pusoydos.protocol import Refused
from pusoydos.protocol.values import GroupReaction
from pusoydos.server.http import websockets
from pusoydos.server.http.group_lookup import member_and_group
from pusoydos.server.http.pacing import add_to_bill
from pusoydos.server.http.replies import database_away
from pusoydos.server.http.routes.tables import guest_and_table
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.http.sign_in import GUEST
from pusoydos.server.live.connection import Connection
from pusoydos.server.live.table import LiveTable
from pusoydos.store.database import Duplicate, Unavailable
from pusoydos.tables.commands import Said

MOVE_REFUND = 0.9
"""A move that is accepted counts a tenth against the rate, so that quick programs can play."""
_SEND_SECONDS = 0.00003
"""About what the outbox spends on writing one state to one socket."""
_GROUP_REACTIONS = get_args(GroupReaction)

routes = web.RouteTableDef()


@routes.get("/api/tables/{code}/socket")
async def connect(request: web.Request) -> web.StreamResponse:
    services, (guest, table) = request.app[SERVICES], await guest_and_table(request)
    code, seated = table.code, table.seat_of(guest.id) is not None
    del table  # This frame lives as long as the socket, and need not keep an old deal alive.
    with ExitStack() as held:
        if not seated:
            held.enter_context(services.limits.onlookers.hold(code))
        live = held.enter_context(services.live_tables.use(code))
        if not live.loaded:
            await live.refresh()
        return await websockets.accept(request, guest, partial(_converse, services, live))


@routes.get("/api/groups/{code}/socket")
async def follow_group(request: web.Request) -> web.StreamResponse:
    services, (guest, group) = request.app[SERVICES], await member_and_group(request)
    group_id = (await services.live_groups.note_visit(group, guest)).id
    del group
    return await websockets.accept(request, request[GUEST], partial(_follow, services, group_id))


async def _follow(
    services: Services, group_id: str, socket: web.WebSocketResponse[bool], connection: Connection
) -> None:
    async def answer(message: protocol.ClientMessage) -> None:
        if not isinstance(message, protocol.Ping):
            raise Refused("bad_message", "a group's socket takes only ping")
        connection.send(protocol.PONG)

    with services.group_feeds.following(group_id, connection):
        await websockets.listen(services, socket, connection, answer)


async def _converse(
    services: Services, live: LiveTable, socket: web.WebSocketResponse[bool], connection: Connection
) -> None:
    await live.attach(connection)
    add_to_bill(2 * len(live.connections) * _SEND_SECONDS)  # All hear of it coming, and going.
    try:
        answer = partial(_answer, services, live, connection)
        await websockets.listen(services, socket, connection, answer, live.connections)
    finally:
        await live.detach(connection)


async def _answer(
    services: Services, live: LiveTable, connection: Connection, message: protocol.ClientMessage
) -> None:
    if isinstance(message, protocol.Ping):
        connection.send(protocol.PONG)
    elif isinstance(message, protocol.React):
        services.limits.reactions.spend(connection.guest)
        if message.reaction in _GROUP_REACTIONS:
            await _check_group_has(services, live.table.group, message.reaction)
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


async def _check_group_has(services: Services, group_id: str | None, reaction: str) -> None:
    try:
        group = await services.live_groups.current(group_id) if group_id else None
    except Unavailable:
        raise database_away() from None
    if group is None or reaction not in _GROUP_REACTIONS[: len(group.reactions)]:
        raise Refused("bad_message", "this table has no such reaction")
