from importlib.util import find_spec

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Cluster

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    if find_spec("torch") is None:
        terminalreporter.write_line(
            "PyTorch is not installed, so the tests of training were skipped: "
            "`make test-all` installs it and runs them too."
        )


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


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
