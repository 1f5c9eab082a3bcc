import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import KEEP_NOTICES, PATIENCE_MS, Visitors, chromium_path
from tests.support.steady import steady_server

expect.set_options(timeout=PATIENCE_MS)


# Playwright holds this thread's event loop while it runs, so it must stop before any async test.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path())
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Shared by the tests. One that stops its server, or counts its visitors, takes `server`."""
    with steady_server(tmp_path_factory.mktemp("site") / "site.db") as running:
        yield running


@pytest.fixture
def server(tmp_path):
    with steady_server(tmp_path / "site.db") as running:
        yield running


@pytest.fixture
def visit(browser):
    """`visit(url, device=PHONE, **context_options)` gives a new guest's page."""
    visitors = Visitors(browser, KEEP_NOTICES)
    yield visitors
    visitors.close()
    assert not visitors.faults, "\n".join(visitors.faults)
