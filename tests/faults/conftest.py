"""Faults under load, with real processes. PUSOYDOS_FAULT_REPEATS=20 makes a long run of them."""

import os
from contextlib import ExitStack

import pytest

from tests.support.site import ServerProcess

BUSY_MACHINE_SECONDS = 20
"""Fails a test. It is short of a turn's time, so play that resumed only by a time-out fails."""


@pytest.fixture
def repeats():
    """How many times a test causes its fault."""
    return int(os.environ.get("PUSOYDOS_FAULT_REPEATS", "1"))


def pytest_collection_modifyitems(items):
    if "PUSOYDOS_FAULT_REPEATS" in os.environ:
        for item in items:
            if "repeats" in item.fixturenames:
                item.add_marker(pytest.mark.timeout(0))


@pytest.fixture
def serve():
    """`serve(database)` starts as many servers as a host could: one on SQLite, else two."""
    with ExitStack() as stack:

        def start(database, *flags, count=None):
            usual = ["--bot-delay", 0.01, "--no-rate-limits", "--log-level", "debug"]
            count = count or (2 if str(database).startswith("postgresql:") else 1)
            servers = [ServerProcess(database, *usual, *flags) for _ in range(count)]
            for server in servers:
                server.launch()
                stack.push(server)
            return [server.wait_until_ready() for server in servers]

        yield start


@pytest.fixture
def note_pause(request):
    """Takes the longest that a table waited, for the summary at the end of the run."""

    def note(seconds):
        request.node.user_properties.append(("pause", seconds))
        assert seconds < BUSY_MACHINE_SECONDS

    return note


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        if pauses := [value for name, value in report.user_properties if name == "pause"]:
            terminalreporter.write_line(
                f"longest pause {max(pauses):.1f} s of {len(pauses)}: {report.head_line}"
            )
