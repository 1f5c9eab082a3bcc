"""A table's socket that mends itself."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import msgspec

from pusoydos.client.site import ClientError, SiteClient
from pusoydos.protocol import CLOSE_GUEST_GONE, CLOSE_TABLE_CLOSED, ClientMessage
from pusoydos.protocol.from_server import ErrorMessage, MessageReader, ServerMessage

PATIENCE_SECONDS = 300.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 5.0
_INBOX_SIZE = 256
_GUEST_GONE = ("unauthorized", "the guest was deleted, or has moved to another device")
_TABLE_CLOSED = ("table_closed", "the table has closed")
# The socket's close codes, and the statuses of a refused handshake.
_ENDINGS = {
    CLOSE_GUEST_GONE: _GUEST_GONE,
    401: _GUEST_GONE,
    CLOSE_TABLE_CLOSED: _TABLE_CLOSED,
    410: _TABLE_CLOSED,
    404: ("no_such_table", "the site no longer has that table"),
    403: ("not_allowed", "the site refuses the connection"),
    501: ("unknown_rule", "the table uses a rule that the site's version cannot play"),
}


class Dropped:
    """The socket is lost, and with it perhaps the last message sent. A whole state will follow."""


class Connection:
    def __init__(self, site: SiteClient, code: str, patience: float) -> None:
        self._site = site
        self._code = code
        self._patience = patience
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._inbox: asyncio.Queue[ServerMessage | Dropped | ClientError]
        self._inbox = asyncio.Queue(_INBOX_SIZE)

    async def receive(self) -> ServerMessage | Dropped:
        """The next message. Raises `ClientError` once the table is out of reach for good."""
        item = await self._inbox.get()
        if isinstance(item, ClientError):
            raise item
        return item

    async def send(self, message: ClientMessage) -> None:
        """Send if connected. If not, the state that follows the reconnection shows what is due."""
        if self._socket is not None:
            with suppress(aiohttp.ClientError, OSError):
                await self._socket.send_str(msgspec.json.encode(message).decode())

    async def report(self, refusal: ClientError) -> None:
        """Pass on a refusal over HTTP as if the socket had brought it."""
        await self._inbox.put(ErrorMessage(code=refusal.code, message=str(refusal)))

    async def keep_open(self) -> None:
        # A task of its own, because the heartbeat is answered only while something is receiving.
        try:
            await self._reconnect_for_ever()
        except ClientError as error:
            await self._inbox.put(error)

    async def _reconnect_for_ever(self) -> None:
        pause, lost_at = _FIRST_PAUSE, time.monotonic()
        while True:
            if await self._listen():
                pause, lost_at = _FIRST_PAUSE, time.monotonic()
                await self._inbox.put(Dropped())
            if time.monotonic() - lost_at > self._patience:
                cause = f"{self._site.address} has not answered for {self._patience:g} seconds"
                raise ClientError("unreachable", cause)
            # Spread out, so that a restarted server does not meet all of its clients at once.
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _listen(self) -> bool:
        """Pass on one socket's messages until it closes, and say whether there were any."""
        heard, reader = False, MessageReader()
        try:
            async with await self._site.connect(self._code) as self._socket:
                async for frame in self._socket:
                    is_text = frame.type is aiohttp.WSMsgType.TEXT
                    if is_text and (item := reader.read(frame.data)):
                        heard = True
                        await self._inbox.put(item)
                _raise_if_final(self._socket.close_code)
        except aiohttp.WSServerHandshakeError as refusal:
            _raise_if_final(refusal.status)
        except msgspec.DecodeError as error:
            raise ClientError("unreachable", f"cannot read the site's message: {error}") from None
        except (aiohttp.ClientError, OSError):
            pass
        finally:
            self._socket = None
        return heard


def _raise_if_final(status: int | None) -> None:
    if status in _ENDINGS:
        raise ClientError(*_ENDINGS[status])


@asynccontextmanager
async def connect(
    site: SiteClient, code: str, patience: float = PATIENCE_SECONDS
) -> AsyncIterator[Connection]:
    connection = Connection(site, code, patience)
    task = asyncio.create_task(connection.keep_open())
    try:
        yield connection
    finally:
        task.cancel()
        await asyncio.wait([task])
