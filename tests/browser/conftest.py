import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, Visitors, chromium_path
from tests.support.site import ServerProcess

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
    """A shared server whose bots move at once. A test that stops a server starts its own."""
    database = tmp_path_factory.mktemp("site") / "site.db"
    flags = ["--bot-delay", "0", "--fill-after", "600", "--no-rate-limits"]
    with ServerProcess(database, *flags) as server:
        yield server


@pytest.fixture
def visit(browser):
    """`visit(url, device=PHONE, **context_options)` gives a new guest's page."""
    visitors = Visitors(browser)
    yield visitors
    visitors.close()
    assert not visitors.faults, "\n".join(visitors.faults)
