"""One socket, with a bounded backlog and a heartbeat."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import lru_cache
from socket import SO_SNDBUF, SOL_SOCKET
from struct import pack

from aiohttp import web

from pusoydos.protocol.changes import SUBPROTOCOL
from pusoydos.server import metrics

MAX_UNSENT_BYTES = 64 * 1024
MAX_UNSENT_LARGEST = 4
"""Or this many of a socket's largest message: the plays of 18 cards can fill that much alone."""
HEARTBEAT_SECONDS = 15
"""A socket that is silent for a whole beat is pinged, and after another, dropped."""
_PING = b"\x89\x00"


@lru_cache(maxsize=4096)
def _text_header(size: int) -> bytes:
    """Of a whole text frame (RFC 6455, 5.2). aiohttp's own way costs two coroutines a message."""
    if size < 126:
        return pack("!BB", 0x81, size)
    return pack("!BBH", 0x81, 126, size) if size < 1 << 16 else pack("!BBQ", 0x81, 127, size)


class Outbox:
    """Writes the messages of one pass of the event loop together, in order.

    A system call between one table's work and the next empties the processor's caches.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[Connection, bytes]] = []

    def add(self, connection: Connection, message: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.deliver)
        self._waiting.append((connection, message))

    def deliver(self) -> None:
        waiting, self._waiting = self._waiting, []
        for connection, message in waiting:
            connection.write(message)


class Connection:
    __slots__ = (
        "_beat",
        "_most_unsent",
        "_outbox",
        "_socket",
        "_transport",
        "address",
        "device",
        "face",
        "guest",
        "is_program",
        "is_up_to_date",
        "name",
        "plays_edition",
        "seat",
        "silent_beats",
        "takes_changes",
    )

    def __init__(
        self,
        outbox: Outbox,
        socket: web.WebSocketResponse[bool],
        transport: asyncio.Transport,
        guest: str,
        device: str,
        name: str = "",
        is_program: bool = False,
        address: str = "",
        face: str = "",
    ) -> None:
        self._outbox = outbox
        self._socket = socket
        self._transport = transport
        self.guest = guest
        self.device = device
        self.name = name
        self.face = face
        self.is_program = is_program
        self.address = address
        self.seat: int | None = None
        self.plays_edition: int | None = None
        self.takes_changes = socket.ws_protocol == SUBPROTOCOL
        self.is_up_to_date = False
        """Whether it takes changes, and has the state that the next one builds on."""
        self.silent_beats = 0
        self._beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._check_pulse)
        self._allow_unsent(MAX_UNSENT_BYTES)
        # Left alone, the kernel would hold megabytes more for a reader who has stopped.
        if raw := transport.get_extra_info("socket"):
            with suppress(OSError):
                raw.setsockopt(SOL_SOCKET, SO_SNDBUF, MAX_UNSENT_BYTES // 2)

    def _allow_unsent(self, size: int) -> None:
        self._most_unsent = size
        # With the pause mark beyond the backlog's limit, no slow reader holds up a table.
        self._transport.set_write_buffer_limits(high=8 * size)

    def sit(self, seat: int | None) -> None:
        if seat != self.seat:
            self.seat, self.plays_edition, self.is_up_to_date = seat, None, False

    def send(self, message: bytes) -> None:
        self._outbox.add(self, message)

    def write(self, message: bytes) -> None:
        """A reader that is too far behind is dropped, and must reconnect."""
        transport = self._transport
        if transport.is_closing() or self._socket.closed:
            return  # The socket's own handler sees the end too, and tidies up.
        if MAX_UNSENT_LARGEST * len(message) > self._most_unsent:
            self._allow_unsent(MAX_UNSENT_LARGEST * len(message))
        if transport.get_write_buffer_size() > self._most_unsent:
            metrics.SLOW_READERS.inc()
            transport.abort()
        else:
            transport.write(_text_header(len(message)) + message)

    def _check_pulse(self) -> None:
        # aiohttp's heartbeat moves its timer for every message, where this needs only a count.
        self.silent_beats += 1
        if self.silent_beats > 2:
            self._transport.abort()
            return
        if self.silent_beats == 2 and not (self._transport.is_closing() or self._socket.closed):
            self._transport.write(_PING)
        self._beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._check_pulse)

    def stop_heartbeat(self) -> None:
        self._beat.cancel()

    async def close(self, code: int) -> None:
        self._outbox.deliver()
        await self._socket.close(code=code, drain=False)
