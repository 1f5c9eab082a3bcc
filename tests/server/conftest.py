from contextlib import AsyncExitStack
from functools import partial

import pytest

from pusoydos.server.workers import house_bots, job_queue
from pusoydos.server.workers.worker import Worker
from tests.support.hosting import start_site


@pytest.fixture
async def host(http, monkeypatch):
    """Starts sites: `await host(database, **config)`."""
    # At their own priority, the coach and the bots would yield to all the other tests.
    for module in job_queue, house_bots:
        monkeypatch.setattr(module, "Worker", lambda niceness: Worker(0))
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
