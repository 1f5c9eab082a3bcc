"""Guests who play whole matches at private tables, each move a random legal one."""

import asyncio
import time
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Any

import msgspec
from aiohttp import ClientWebSocketResponse, WSMsgType

from benchmarks.load.traffic import Traffic
from pusoydos.protocol.changes import SUBPROTOCOL

LONGEST_HEAD_START = 50
"""About a deal's moves."""
_SAMPLES = 1000


class _Message(msgspec.Struct):
    type: str
    step: int = -1
    phase: str = ""
    """A change leaves out either one that is as it was."""
    code: str = ""
    legal: list[msgspec.Raw] = []


_read = msgspec.json.Decoder(_Message).decode


@dataclass(slots=True)
class _Table:
    head_start: int
    step: int = 0
    paced_from: tuple[float, int] | None = None
    """A time, and the step at which the table then stood."""
    in_flight: dict[int, tuple[float, int]] = field(default_factory=dict)
    """By the step that a move makes: when it was sent, and how many have yet to see it."""


class Players(Traffic):
    """With a `pace`, each table makes a move every so many seconds; else as fast as it can.

    After a match comes a rematch; or with `churn`, new guests at a new table.
    """

    def __init__(
        self, url: str, people: int = 4, bots: str = "medium", pace: float = 0, churn: bool = False
    ) -> None:
        super().__init__()
        self.delays: list[float] = []
        """From sending a move until everyone at its table has the next state."""
        self.samples: list[bytes] = []
        self.matches = 0
        self.urls = [url]
        """The seats of each table take these servers in turn."""
        self.protocols = [SUBPROTOCOL]
        self._people = people
        self._settings = {"kind": "private", "bots": bots, "turn_seconds": 600}
        self._pace = pace
        self._churn = churn
        self._rng = Random(1)
        self._hurrying = 0

    async def seat(self, tables: int, head_starts: bool = True) -> None:
        """Head starts, played at full speed, spread the tables over a deal as on a live site."""
        self.hold()
        door = asyncio.Semaphore(16)

        async def admit() -> None:
            start = self._rng.randrange(LONGEST_HEAD_START) if head_starts and self._pace else 0
            async with door:
                await self._open_table(start)

        await asyncio.gather(*(admit() for _ in range(tables)))
        await self.release()
        while self._hurrying:
            await self.wait(0.1)

    async def _call(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        async with self.http.request(
            method, self.urls[0] + path, json=body, headers=headers
        ) as reply:
            reply.raise_for_status()
            return await reply.json()

    async def _open_table(self, head_start: int = 0) -> None:
        tokens = [(await self._call("POST", "/api/guests"))["token"] for _ in range(self._people)]
        code = (await self._call("POST", "/api/tables", tokens[0], self._settings))["code"]
        for token in tokens[1:]:
            await self._call("POST", f"/api/tables/{code}/seats", token)
        path = f"/api/tables/{code}/socket"
        sockets = [
            await self.http.ws_connect(
                url + path,
                headers={"Authorization": f"Bearer {token}"},
                protocols=self.protocols,
                decode_text=False,
            )
            for token, url in zip(tokens, cycle(self.urls))
        ]
        self._hurrying += head_start > 0
        self.spawn(self._play_match(_Table(head_start), code, tokens, sockets))
        await sockets[0].send_str('{"type":"start"}')

    async def _play_match(
        self, table: _Table, code: str, tokens: list[str], sockets: list[Any]
    ) -> None:
        await asyncio.gather(*(self._play(table, socket) for socket in sockets))
        self.matches += 1
        for token, socket in zip(tokens, sockets, strict=True):
            await socket.close()
            await self._call("DELETE", f"/api/tables/{code}/seats", token)
        await self._open_table()

    async def _play(self, table: _Table, socket: ClientWebSocketResponse[bool]) -> None:
        last = _Message("state", step=0, phase="waiting")
        while True:
            frame = await socket.receive()
            if frame.type is not WSMsgType.TEXT:
                raise ConnectionError(f"a socket ended with {frame}")
            state = _read(frame.data)
            state.phase = state.phase or last.phase
            if state.step < 0:
                state.step = last.step
            if state.code == "unavailable":  # An overloaded server says to try again.
                self.retries += 1
                state = last
            elif state.type not in ("state", "change"):
                raise RuntimeError(f"the server sent {frame.data!r}")
            elif state.step != last.step:
                self._count(table, state.step, frame.data)
            elif state.phase == last.phase:
                continue
            last = state
            if state.legal:
                await self._take_turn(table, state, socket)
            elif state.phase == "match_over" and self._churn:
                return
            elif state.phase != "playing":
                await socket.send_str('{"type":"ready"}')

    def _count(self, table: _Table, step: int, view: bytes) -> None:
        self.views += 1
        self.bytes += len(view)
        if self.views % 37 == 0:
            self.samples[:] = [*self.samples[1 - _SAMPLES :], view]
        if step > table.step:
            self._hurrying -= table.step < table.head_start <= step
            self.moves += step - table.step
            table.step = step
        if flight := table.in_flight.pop(step, None):
            sent_at, unseen = flight
            if unseen > 1:
                table.in_flight[step] = sent_at, unseen - 1
            else:
                self.delays.append(time.perf_counter() - sent_at)

    async def _take_turn(
        self, table: _Table, state: _Message, socket: ClientWebSocketResponse[bool]
    ) -> None:
        move = self._send(table, state.step, bytes(self._rng.choice(state.legal)), socket)
        if not self._pace or state.step < table.head_start:
            await self.make(move)
            return
        now = time.monotonic()
        began, step = table.paced_from or (now + self._rng.uniform(0, self._pace), state.step)
        due = began + (state.step - step) * self._pace  # Bots' moves count toward the pace.
        if due < now:
            # A late table waits for its next beat, or one stall would bunch them all for good.
            due = now + (due - now) % self._pace
        table.paced_from = due, state.step
        self.spawn(self.make(move, after=due - now))

    async def _send(
        self, table: _Table, step: int, cards: bytes, socket: ClientWebSocketResponse[bool]
    ) -> None:
        table.in_flight[step + 1] = time.perf_counter(), self._people
        await socket.send_frame(
            b'{"type":"move","step":%d,"cards":%b}' % (step, cards), WSMsgType.TEXT
        )
