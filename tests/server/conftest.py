from contextlib import AsyncExitStack
from functools import partial

import pytest

from pusoydos.server.workers import job_queue
from tests.support.hosting import start_site


@pytest.fixture
async def host(http):
    """Starts sites: `await host(database, **config)`."""
    async with AsyncExitStack() as stack:
        yield partial(start_site, stack, http)


@pytest.fixture
async def served(host, database):
    """A site on each kind of database."""
    return await host(database)


@pytest.fixture
async def plain(host, tmp_path):
    """A site on SQLite, for what does not depend on the database."""
    return await host(str(tmp_path / "plain.db"))


@pytest.fixture
def usual_priority(monkeypatch):
    """On a busy machine the coach yields to everything else, the other tests included."""
    worker = job_queue.Worker
    monkeypatch.setattr(job_queue, "Worker", lambda niceness: worker(0))
