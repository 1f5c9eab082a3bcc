"""A guest who speaks the protocol directly, over real HTTP and sockets."""

import asyncio

import aiohttp

from tests.support.patience import patiently


class Player:
    def __init__(self, http, url, guest):
        self.http = http
        self.url = url
        self.guest = guest
        self.headers = {"Authorization": f"Bearer {guest['token']}"}
        self.code = self.socket = self.state = None

    @classmethod
    async def arrive(cls, http, url, **body):
        async with http.post(f"{url}/api/guests", json=body) as response:
            assert response.status == 200, await response.text()
            return cls(http, url, await response.json())

    async def ask(self, method, path, body=None, status=200):
        """The reply's JSON or text, which must come with this status."""
        request = self.http.request(method, self.url + path, json=body, headers=self.headers)
        async with request as response:
            assert response.status == status, await response.text()
            is_json = response.content_type == "application/json"
            return await (response.json() if is_json else response.text())

    async def get(self, path, status=200):
        return await self.ask("GET", path, status=status)

    async def patiently(self, path):
        """The answer to a question that waits in the coach's queue."""
        status, reply = await patiently(self, "GET", path)
        assert status == 200, reply
        return reply

    async def chips(self):
        return (await self.get("/api/me"))["chips"]

    async def open_table(self, kind, **settings):
        seat = await self.ask("POST", "/api/tables", {"kind": kind, **settings})
        return await self.connect(seat["code"])

    async def join(self, code):
        await self.ask("POST", f"/api/tables/{code}/seats")
        return await self.connect(code)

    async def connect(self, code=None):
        self.code = code or self.code
        path = f"{self.url}/api/tables/{self.code}/socket"
        self.socket = await self.http.ws_connect(path, headers=self.headers)
        return await self.receive("state")

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def receive(self, kind=None):
        """The next message, or the next of one type."""
        while True:
            # The socket's own time-out would start again at each of the server's pings.
            async with asyncio.timeout(60):
                frame = await self.socket.receive()
            if frame.type is not aiohttp.WSMsgType.TEXT:
                raise ConnectionError(f"the socket closed with {frame.data}")
            message = frame.json()
            if message["type"] == "state":
                self.state = message
            if kind in (None, message["type"]):
                return message

    async def until(self, condition):
        while not condition(self.state):
            await self.receive("state")
        return self.state

    async def refusal(self, kind, **fields):
        await self.send(kind, **fields)
        return (await self.receive("error"))["code"]

    async def play_until(self, condition, weakly=False):
        """Make the longest legal play on each turn, or the shortest, and be ready for each deal."""
        answered, choose = None, min if weakly else max
        while not condition(state := self.state):
            moment = state["step"], state["phase"], bool(state["legal"])
            if moment != answered and state["legal"]:
                await self.send("move", step=state["step"], cards=choose(state["legal"], key=len))
            elif moment != answered and state["phase"] == "deal_over":
                await self.send("ready")
            answered = moment
            await self.receive("state")
        return state

    async def play_match(self):
        return await self.play_until(lambda state: state["phase"] == "match_over")
