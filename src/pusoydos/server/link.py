"""One socket, with a bounded outbox."""

import asyncio

from aiohttp import WSMsgType, web

from pusoydos.server import metrics

OUTBOX_BYTES = 64 * 1024
_TEXT = WSMsgType.TEXT


class Link:
    __slots__ = ("_socket", "_transport", "guest", "plays_edition", "session")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, guest: str, session: str
    ) -> None:
        self._socket = socket
        self._transport = transport
        self.guest = guest
        self.session = session
        self.plays_edition: object = None
        # With the pause mark beyond the outbox, sending never waits: no reader holds up a table.
        transport.set_write_buffer_limits(high=8 * OUTBOX_BYTES)

    async def send(self, message: bytes) -> None:
        """Queue a message. A reader that is too far behind is dropped, and must reconnect."""
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > OUTBOX_BYTES:
            metrics.SLOW_READERS.inc()
            transport.abort()
            return
        try:
            await self._socket.send_frame(message, _TEXT)
        except ConnectionError:
            return  # The socket's own handler sees the end too, and tidies up.

    async def close(self, code: int) -> None:
        await self._socket.close(code=code, drain=False)
