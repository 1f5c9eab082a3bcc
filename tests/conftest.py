import gc
import os
from importlib.util import find_spec
from itertools import count
from random import Random

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from pusoydos.server.http import services
from tests.support.postgres import Cluster

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# The tests already keep every core busy, and these libraries' spare threads spin while they wait.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the imported libraries out of collections, which would stall a site for seconds."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_terminal_summary(terminalreporter):
    if find_spec("torch") is None:
        terminalreporter.write_line(
            "PyTorch is not installed, so the tests of training were skipped: "
            "`make test-all` installs it and runs them too."
        )


@pytest.fixture(autouse=True)
def seeded_sites(request, monkeypatch):
    """Sites in the test's own process give the same deals, codes and nicknames on every run."""
    seeds = (f"{request.node.name} {number}" for number in count())
    monkeypatch.setattr(services, "SystemRandom", lambda: Random(next(seeds)))


@pytest.fixture
def caplog(caplog):
    gc.collect()  # Or asyncio would log here what an earlier test left unclosed.
    return caplog


@pytest.fixture(scope="session")
def shared_cluster():
    # No test cuts the power, and waiting for a busy disk would outlast a server's patience.
    with Cluster(fsync="off") as running:
        yield running


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.drop_databases()  # Now, before their files reach the disk, it costs little.
    return shared_cluster


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """An empty database of each kind, as `--database` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "site.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
async def http():
    """An HTTP client that keeps no cookies, so that many guests can share it."""
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as s:
        yield s
