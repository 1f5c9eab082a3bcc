"""The queue, with real processes and jobs that stand for slow, quick and fatal work."""

import json
import os
import time
from functools import partial

import pytest

from pusoydos.protocol import Refused
from pusoydos.server.coaching import desks
from pusoydos.server.limits import Rate

SLOW = partial(time.sleep, 200)


@pytest.fixture
async def desk(monkeypatch):
    monkeypatch.setattr(desks, "HOLD_SECONDS", 0.01)
    opened = desks.Desk("reviews", 0, Rate("reviews", 5, 1 / 1000), enforced=True)
    yield opened
    await opened.close()


async def answer(desk, key, job, guest="ana"):
    while (response := await desk.ask(guest, key, lambda: [job])).status == 202:
        pass
    return response.status, json.loads(response.body)


async def test_an_answer_is_worked_out_once_until_newer_ones_push_it_out(desk, monkeypatch):
    monkeypatch.setattr(desks, "MOST_KEPT", 2)
    first = await answer(desk, "a", time.time_ns)
    for _ in range(20):  # Far more than the rate allows: what is remembered costs nothing.
        assert await answer(desk, "a", time.time_ns, guest="ben") == first
    await answer(desk, "b", time.time_ns)
    await answer(desk, "c", time.time_ns)
    assert await answer(desk, "a", time.time_ns) != first
    await answer(desk, "d", time.time_ns)
    with pytest.raises(Refused, match="too many reviews"):
        await answer(desk, "e", time.time_ns)


async def test_the_queue_is_bounded_for_each_guest_and_for_all(desk):
    for number in range(desks.MOST_WAITING):
        response = await desk.ask(f"guest {number // 3}", number, lambda: [SLOW, SLOW])
        assert json.loads(response.body) == {"waiting": True, "ahead": number, "done": 0, "of": 2}
    for guest, code in (("guest 0", "rate_limited"), ("another", "unavailable")):
        with pytest.raises(Refused) as refused:
            await desk.ask(guest, "one more", lambda: [SLOW])
        assert refused.value.code == code


async def test_work_that_nobody_waits_for_is_dropped(desk, monkeypatch):
    monkeypatch.setattr(desks, "ABANDONED_SECONDS", 2)
    await desk.ask("ben", "left", lambda: [partial(time.sleep, 2.1), SLOW])
    assert await answer(desk, "stayed", partial(abs, -7)) == (200, 7)


async def test_a_process_that_dies_fails_one_request_and_is_replaced(desk, monkeypatch):
    monkeypatch.setattr(desks, "HOLD_SECONDS", 100)
    status, body = await answer(desk, "a", partial(os._exit, 1))
    assert (status, body["code"]) == (503, "unavailable")
    assert await answer(desk, "a", partial(abs, -7)) == (200, 7)
