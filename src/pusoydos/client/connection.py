"""A table's socket that mends itself."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

import aiohttp
import msgspec

from pusoydos.client.messages import Message, read_message
from pusoydos.client.site import ClientError, Site

PATIENCE_SECONDS = 300.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 5.0
_INBOX_SIZE = 256
_GUEST_GONE = ("unauthorized", "the guest was deleted, or has moved to another device")
_TABLE_CLOSED = ("table_closed", "the table has closed")
# The socket's close codes, and the statuses of a refused handshake.
_ENDINGS = {
    4401: _GUEST_GONE,
    401: _GUEST_GONE,
    4410: _TABLE_CLOSED,
    410: _TABLE_CLOSED,
    404: ("no_such_table", "the site no longer has that table"),
    403: ("not_allowed", "the site refuses the connection"),
}


class Dropped:
    """The socket is lost, and with it perhaps the last message sent. A whole state will follow."""


class Connection:
    def __init__(self, site: Site, code: str, patience: float) -> None:
        self._site = site
        self._code = code
        self._patience = patience
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._inbox: asyncio.Queue[Message | Dropped | ClientError] = asyncio.Queue(_INBOX_SIZE)

    async def receive(self) -> Message | Dropped:
        """The next message. Raises `ClientError` once the table is out of reach for good."""
        item = await self._inbox.get()
        if isinstance(item, ClientError):
            raise item
        return item

    async def send(self, message: Mapping[str, object]) -> None:
        """Send if connected. If not, the state that follows the reconnection shows what is due."""
        if self._socket is not None:
            with suppress(aiohttp.ClientError, OSError):
                await self._socket.send_json(message)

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
        heard = False
        try:
            async with await self._site.connect(self._code) as self._socket:
                async for frame in self._socket:
                    if frame.type is aiohttp.WSMsgType.TEXT and (item := read_message(frame.data)):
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
    site: Site, code: str, patience: float = PATIENCE_SECONDS
) -> AsyncIterator[Connection]:
    connection = Connection(site, code, patience)
    task = asyncio.create_task(connection.keep_open())
    try:
        yield connection
    finally:
        task.cancel()
        await asyncio.wait([task])
