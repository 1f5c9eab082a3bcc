"""The Colyseus relay as a process, and tables of four that speak its wire protocol."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from aiohttp import ClientWebSocketResponse, WSMsgType

from benchmarks.load.traffic import Traffic
from tests.support.site import free_port

RELAY = Path(__file__).with_name("relay")
_JOIN_ROOM, _ROOM_DATA, _ROOM_DATA_BYTES = 10, 13, 17
_MOVE = bytes([_ROOM_DATA]) + msgspec.msgpack.encode("move")


@contextmanager
def relay(views: Sequence[bytes], encoded: bool) -> Iterator[tuple[str, int]]:
    """Its address and process id. It sends these views in turn, as objects or ready encoded."""
    if not (RELAY / "node_modules").exists():
        subprocess.run([shutil.which("npm") or "npm", "ci", "--silent"], cwd=RELAY, check=True)
    port = free_port()
    command = ["node", "relay.js", str(port), "encoded" if encoded else "objects"]
    with subprocess.Popen(
        command, cwd=RELAY, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        try:
            assert process.stdin
            assert process.stdout
            process.stdin.write(b"\n".join(views))
            process.stdin.close()
            if process.stdout.readline() != b"ready\n":
                raise RuntimeError("the Colyseus relay did not start")
            yield f"http://127.0.0.1:{port}", process.pid
        finally:
            process.kill()


class RelayPlayers(Traffic):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    async def seat(self, tables: int) -> None:
        self.hold()
        for _ in range(tables):
            route = "create/table"
            for seat in range(4):
                async with self.http.post(f"{self._url}/matchmake/{route}", json={}) as reply:
                    held = await reply.json()
                room = held["room"]
                route = f"joinById/{room['roomId']}"
                socket = await self.http.ws_connect(
                    f"{self._url}/{room['processId']}/{room['roomId']}",
                    params={"sessionId": held["sessionId"]},
                )
                assert (await socket.receive_bytes())[0] == _JOIN_ROOM
                await socket.send_bytes(bytes([_JOIN_ROOM]))
                self.spawn(self._play(seat, socket))

    async def _play(self, seat: int, socket: ClientWebSocketResponse[bool]) -> None:
        step = 0
        while True:
            if step % 4 == seat:
                move = msgspec.msgpack.encode({"step": step, "cards": ["10H"]})
                await self.make(socket.send_frame(_MOVE + move, WSMsgType.BINARY))
            view = await socket.receive_bytes()
            if view[0] not in (_ROOM_DATA, _ROOM_DATA_BYTES):
                raise RuntimeError(f"the relay sent {view!r}")
            step += 1
            self.moves += seat == 0
            self.views += 1
            self.bytes += len(view)
