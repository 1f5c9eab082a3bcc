"""A real full disk where a tmpfs may be mounted, and a limit on file size for every user."""

import asyncio
import errno
import os
import resource
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.support import outage
from tests.support.audit import audit
from tests.support.crowd import Crowd
from tests.support.hosting import eventually
from tests.support.postgres import Cluster

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
LOG_ROOM = 512 * 1024


class SmallDisk:
    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def full(self, writers):
        ballast = self.folder / "ballast"
        with ballast.open("wb", buffering=0) as file:
            for size in (1 << 20, 512):
                try:
                    while True:
                        file.write(bytes(size))
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise
        try:
            yield
        finally:
            ballast.unlink()


class FileSizeLimit:
    """Writes beyond the start of any file fail, which leaves room for a short log alone."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def full(self, writers):
        self._limit(writers, LOG_ROOM)
        try:
            yield
        finally:
            self._limit(writers, resource.RLIM_INFINITY)

    def _limit(self, parent, size):
        with suppress(psutil.NoSuchProcess):
            for process in [parent, *parent.children()]:
                with suppress(ProcessLookupError):
                    limits = size, resource.RLIM_INFINITY
                    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.fixture(params=["tmpfs", "file_size_limit"])
def disk(request):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # PostgreSQL may run as another user.
        if request.param == "file_size_limit":
            yield FileSizeLimit(folder)
            return
        mount = ["mount", "-t", "tmpfs", "-o", "size=192m", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("this user may not mount a tmpfs")
        stack.callback(subprocess.run, ["umount", "--lazy", folder], check=True)
        yield SmallDisk(folder)


@pytest.fixture
def cluster_on_disk(disk):
    with Cluster(disk.folder) as running:
        yield running


async def until_refused(crowd):
    before = crowd.refusals["unavailable"]

    async def refused():
        return crowd.refusals["unavailable"] > before

    await eventually(refused)


async def test_sqlite_refuses_moves_until_there_is_room(disk, serve, http, repeats):
    for attempt in range(repeats):
        # A new file each time: SQLite reuses the room of a write-ahead log that has grown.
        [server] = serve(disk.folder / f"site{attempt}.db")
        pair = await outage.pair_at_a_table(http, server.url)
        async with Crowd(http, [server.url]) as crowd:
            with disk.full(psutil.Process(server.process.pid)):
                await until_refused(crowd)
                await outage.health_becomes(http, server, 503)
                player = await outage.first_to_be_refused(pair)
                assert await player.chips() == 1000
            await crowd.plays_on(70)
            await outage.assert_same_move_is_accepted(player)
            await outage.health_becomes(http, server, 200)
            await audit(crowd, [server])


async def test_postgres_refuses_moves_until_there_is_room(
    disk, cluster_on_disk, serve, http, repeats
):
    if isinstance(disk, FileSizeLimit) and os.geteuid() == 0:
        pytest.skip("PostgreSQL runs as another user, whose limits a container's root cannot set")
    servers = serve(cluster_on_disk.new_database())
    pid_file = cluster_on_disk.folder / "data" / "postmaster.pid"
    async with Crowd(http, [server.url for server in servers]) as crowd:
        for _ in range(repeats):
            with disk.full(psutil.Process(int(pid_file.read_text().split()[0]))):
                await until_refused(crowd)
                await asyncio.sleep(0.5)
            if isinstance(disk, FileSizeLimit) or not pid_file.exists():
                # PostgreSQL stops when it cannot write its own log, and its host starts it again.
                await asyncio.to_thread(cluster_on_disk.stop, "immediate")
                await asyncio.to_thread(cluster_on_disk.start)
            await crowd.plays_on(70)
        await audit(crowd, servers)
