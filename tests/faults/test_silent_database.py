"""A connection that stops answering without closing, as when a firewall forgets it."""

import asyncio

import pytest

from pusoydos.store import Store, postgres
from pusoydos.store.database import Conflict, Step, Unavailable


class Wire:
    """Forwards to the database. A connection that carries the `last_words` passes nothing more."""

    def __init__(self, port):
        self.port = port
        self.last_words = None

    async def connect(self, reader, writer):
        from_database, to_database = await asyncio.open_connection("127.0.0.1", self.port)
        silent = False

        async def forward(source, sink):
            nonlocal silent
            while data := await source.read(65536):
                silent |= self.last_words is not None and self.last_words in data
                if not silent:
                    sink.write(data)
            if source is reader or not silent:
                sink.close()

        both = forward(reader, to_database), forward(from_database, writer)
        await asyncio.gather(*both, return_exceptions=True)


@pytest.mark.parametrize("last_words", [b"BEGIN", b"UPDATE", b"ROLLBACK"])
async def test_a_write_gives_up_and_the_next_one_works(cluster, monkeypatch, last_words):
    wire = Wire(cluster.port)
    server = await asyncio.start_server(wire.connect, "127.0.0.1", 0)
    port = server.sockets[0].getsockname()[1]
    url = cluster.new_database().replace(f":{cluster.port}/", f":{port}/")
    database = (await Store.open(url)).database
    losing = [Step("UPDATE schema_version SET version = 0 WHERE version < 0", (), True)]
    try:
        with monkeypatch.context() as patch, pytest.raises(Unavailable):  # noqa: PT012
            patch.setattr(postgres, "PATIENCE_SECONDS", 0.5)
            wire.last_words = last_words
            writing = asyncio.ensure_future(database.write(losing))
            await asyncio.wait([writing], timeout=20)
            writing.result()
        wire.last_words = None
        with pytest.raises(Conflict):
            await database.write(losing)
    finally:
        await database.close()
        server.close()
