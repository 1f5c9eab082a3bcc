"""A guest's HTTP requests to one site. The token travels only in a header."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TypeVar

import aiohttp
import msgspec

from pusoydos.protocol.changes import SUBPROTOCOL
from pusoydos.protocol.refusals import ErrorBody
from pusoydos.protocol.replies import Seating, Welcome
from pusoydos.record.model import MAX_SIZE

_TIMEOUT = aiohttp.ClientTimeout(total=20)
_HEARTBEAT_SECONDS = 15
_Shape = TypeVar("_Shape")


class ClientError(Exception):
    """The site refused or cannot be reached. `code` is the protocol's, or `unreachable`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class SiteClient:
    def __init__(self, session: aiohttp.ClientSession, address: str, token: str | None) -> None:
        self._session = session
        self.address = address
        self.token = token

    async def sign_in(self, name: str | None, *, bot: bool) -> None:
        """Become a new guest."""
        self.token = None
        body: dict[str, object] = {"bot": True} if bot else {}
        if name is not None:
            body["name"] = name
        reply = await self.request("POST", "/api/guests", body)
        self.token = self._read(reply, Welcome).token

    async def sit(self, code: str | None, settings: Mapping[str, object]) -> str:
        """Take a seat at a table, or with no code at a new one, and give the table's code."""
        if code is None:
            reply = await self.request("POST", "/api/tables", settings)
        else:
            reply = await self.request("POST", f"/api/tables/{code}/seats")
        return self._read(reply, Seating).code

    async def queue(self, code: str) -> None:
        """Take an empty seat, or else wait for the next."""
        await self.request("POST", f"/api/tables/{code}/queue")

    async def leave(self, code: str) -> None:
        """Give up a seat, or a place in the queue."""
        await self.request("DELETE", f"/api/tables/{code}/seats")

    async def record(self, match: str) -> bytes:
        return await self.request("GET", f"/api/matches/{match}/record")

    async def connect(self, code: str) -> aiohttp.ClientWebSocketResponse:
        return await self._session.ws_connect(
            f"{self.address}/api/tables/{code}/socket",
            headers=self._headers(),
            heartbeat=_HEARTBEAT_SECONDS,
            protocols=(SUBPROTOCOL,),
        )

    async def request(
        self, method: str, path: str, body: Mapping[str, object] | None = None
    ) -> bytes:
        url, data = self.address + path, bytearray()
        try:
            async with self._session.request(
                method, url, json=body, headers=self._headers(), allow_redirects=False
            ) as response:
                async for chunk in response.content.iter_any():
                    data += chunk
                    if len(data) > MAX_SIZE:
                        raise self._strange("its reply is too large")
        except (aiohttp.ClientError, OSError) as error:
            cause = str(error) or "it did not answer in time"
            raise ClientError("unreachable", f"cannot reach {self.address}: {cause}") from error
        if response.status < 300:
            return bytes(data)
        if elsewhere := response.headers.get("Location"):
            raise ClientError("unreachable", f"{self.address} redirects to {elsewhere}: use that")
        if response.content_type != "application/json":
            raise self._strange(f"it answered {response.status} {response.reason}")
        refused = self._read(bytes(data), ErrorBody)
        where = f" ({self.address}/t/{refused.table})" if refused.table else ""
        raise ClientError(refused.code, refused.message + where)

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _read(self, data: bytes, shape: type[_Shape]) -> _Shape:
        try:
            return msgspec.json.decode(data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._strange(str(error)) from None

    def _strange(self, cause: str) -> ClientError:
        return ClientError("unreachable", f"no pusoydos site answers at {self.address}: {cause}")


@asynccontextmanager
async def visit(address: str, token: str | None = None) -> AsyncIterator[SiteClient]:
    async with aiohttp.ClientSession(
        timeout=_TIMEOUT, cookie_jar=aiohttp.DummyCookieJar()
    ) as session:
        yield SiteClient(session, address, token)
