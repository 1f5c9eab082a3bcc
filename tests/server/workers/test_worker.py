import asyncio
import os
import time

import psutil
import pytest

from pusoydos.server.workers import worker as module
from pusoydos.server.workers.worker import Worker
from tests.support.hosting import eventually


@pytest.fixture
async def worker():
    started = Worker(niceness=1)
    yield started
    await started.close()


async def test_jobs_run_at_a_lower_priority(worker):
    assert await worker.run(os.nice, 0) == min(os.nice(0) + 1, 19)


async def test_giving_up_spares_the_process_and_drops_jobs_that_still_wait(worker, tmp_path):
    pid = await worker.run(os.getpid)
    jobs = (time.sleep, 0.5), (abs, -7), (os.mkdir, tmp_path / "dropped")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(worker.run(*job) for job in jobs)), 0.05)
    assert await worker.run(os.getpid) == pid
    assert not (tmp_path / "dropped").exists()


async def test_a_job_that_hangs_has_its_process_killed_and_replaced(worker, monkeypatch):
    pid = await worker.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(module, "JOB_SECONDS", 0.2)
        with pytest.raises(TimeoutError):
            await worker.run(time.sleep, 250)
    assert await worker.run(os.getpid) != pid
    assert not psutil.pid_exists(pid)


async def test_a_process_that_dies_between_jobs_is_replaced(worker):
    pid = await worker.run(os.getpid)
    psutil.Process(pid).kill()

    async def is_noticed():
        return not worker._pool.active

    await eventually(is_noticed)
    assert await worker.run(os.getpid) != pid


async def test_closing_does_not_wait_for_a_job(worker):
    pid = await worker.run(os.getpid)
    job = asyncio.create_task(worker.run(time.sleep, 1000))
    await asyncio.sleep(0.05)
    await worker.close()
    assert not psutil.pid_exists(pid)
    with pytest.raises(asyncio.CancelledError):
        await job
