import asyncio
import multiprocessing

import psutil
import pytest

from pusoydos import Deal, Rules, bots
from pusoydos.server import metrics
from pusoydos.server.workers import house_bots
from pusoydos.server.workers.compiler import Compiler
from pusoydos.server.workers.house_bots import HouseBots
from tests.support.hosting import eventually

VIEW = Deal.shuffled(Rules.preset(), seed=3, leader=0).view(0)


def stand_ins():
    return next(iter(metrics.BOT_STAND_INS.collect())).samples[0].value


@pytest.fixture
async def house_and_worker():
    others = set(multiprocessing.active_children())
    house = HouseBots(Compiler())
    await house.warm_up("hard")
    [worker] = set(multiprocessing.active_children()) - others
    yield house, psutil.Process(worker.pid)
    await house.close()


async def assert_hard_comes_back(house):
    async def hard_moves():
        before = stand_ins()
        await house.choose("hard", VIEW)
        return stand_ins() == before

    await eventually(hard_moves)


async def test_tables_wait_only_once_for_a_frozen_worker(house_and_worker, monkeypatch):
    (house, worker), before = house_and_worker, stand_ins()
    worker.suspend()
    monkeypatch.setattr(house_bots, "PATIENCE_SECONDS", 0.05)
    assert await house.choose("hard", VIEW) == bots.create("medium").choose(VIEW)
    monkeypatch.setattr(house_bots, "PATIENCE_SECONDS", 600)
    await asyncio.wait_for(house.choose("hard", VIEW), 30)
    assert stand_ins() == before + 2
    worker.resume()
    await assert_hard_comes_back(house)


async def test_a_killed_worker_is_replaced(house_and_worker):
    house, worker = house_and_worker
    worker.kill()
    assert await house.choose("hard", VIEW) in VIEW.legal_moves()
    await assert_hard_comes_back(house)


async def test_a_busy_master_thinks_less_before_anyone_stands_in(monkeypatch):
    def hurried():
        return next(iter(metrics.BOT_HURRIED.collect())).samples[0].value

    monkeypatch.setattr(house_bots, "PATIENCE_SECONDS", 600)
    house, before, stood_in = HouseBots(Compiler()), hurried(), stand_ins()
    try:
        moves = await asyncio.gather(*(house.choose("master", VIEW) for _ in range(50)))
        assert set(moves) <= set(VIEW.legal_moves())
        await house.choose("master", VIEW)
    finally:
        await house.close()
    assert (hurried() - before, stand_ins()) == (50 - house_bots.WAITING_A_HALVING, stood_in)
