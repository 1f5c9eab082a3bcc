"""The queue, with real processes and jobs that stand for slow, quick and fatal work."""

import json
import os
import time
from functools import partial

import pytest

from pusoydos.protocol import Refused
from pusoydos.server.http.limits import Rate
from pusoydos.server.http.replies import refusal, result_or_progress
from pusoydos.server.workers import job_queue

SLOW = partial(time.sleep, 200)


@pytest.fixture
async def queue(monkeypatch):
    monkeypatch.setattr(job_queue, "HOLD_SECONDS", 0.01)
    opened = job_queue.JobQueue("reviews", Rate("reviews", 5, 1 / 1000).spend, True, niceness=0)
    yield opened
    await opened.close()


async def ask(queue, *question):
    return result_or_progress(await queue.ask(*question))


async def answer(queue, key, job, guest="ana"):
    while (response := await ask(queue, guest, key, lambda: [job])).status == 202:
        pass
    return response.status, json.loads(response.body)


async def test_an_answer_is_worked_out_once_until_newer_ones_push_it_out(queue, monkeypatch):
    monkeypatch.setattr(job_queue, "MOST_KEPT", 2)
    first = await answer(queue, "a", time.time_ns)
    for _ in range(20):  # Far more than the rate allows: what is remembered costs nothing.
        assert await answer(queue, "a", time.time_ns, guest="ben") == first
    await answer(queue, "b", time.time_ns)
    await answer(queue, "c", time.time_ns)
    assert await answer(queue, "a", time.time_ns) != first
    await answer(queue, "d", time.time_ns)
    with pytest.raises(Refused, match="too many reviews"):
        await answer(queue, "e", time.time_ns)


def refuse():
    raise Refused("bad_record", f"at {time.time_ns()}")


async def test_a_refusal_is_remembered_like_any_answer(queue):
    causes = set()
    for _ in range(10):  # More than the rate allows.
        with pytest.raises(Refused, match=r"^at ") as caught:
            await answer(queue, "a", refuse)
        causes.add(str(caught.value))
    assert len(causes) == 1


async def test_the_queue_is_bounded_for_each_guest_and_for_all(queue):
    for number in range(job_queue.MOST_WAITING):
        response = await ask(queue, f"guest {number // 3}", number, lambda: [SLOW, SLOW])
        progress = {"ahead": number, "done": 0, "of": 2, "compiling": False}
        assert json.loads(response.body) == {"waiting": True, **progress}
    for guest, code in (("guest 0", "rate_limited"), ("another", "unavailable")):
        with pytest.raises(Refused) as refused:
            await queue.ask(guest, "one more", lambda: [SLOW])
        assert refused.value.code == code


async def test_work_that_nobody_waits_for_is_dropped(queue, monkeypatch):
    monkeypatch.setattr(job_queue, "ABANDONED_SECONDS", 2)
    await queue.ask("ben", "left", lambda: [partial(time.sleep, 2.1), SLOW])
    assert await answer(queue, "stayed", partial(abs, -7)) == (200, 7)


async def test_a_process_that_dies_fails_one_request_and_is_replaced(queue, monkeypatch):
    monkeypatch.setattr(job_queue, "HOLD_SECONDS", 100)
    with pytest.raises(Refused) as refused:
        await answer(queue, "a", partial(os._exit, 1))
    assert (refusal(refused.value).status, refused.value.code) == (503, "unavailable")
    assert await answer(queue, "a", partial(abs, -7)) == (200, 7)
