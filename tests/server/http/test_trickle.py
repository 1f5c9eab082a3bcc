import asyncio
from types import SimpleNamespace

import pytest

from pusoydos.server.http import pacing
from pusoydos.server.http.pacing import Trickle


async def test_short_work_does_not_wait_for_long_work_and_a_failure_holds_up_nobody():
    trickle, made = Trickle(), []

    def steps(letters):
        for letter in letters:
            made.append(letter)
            yield int(letter)

    long, failing, short = (
        asyncio.create_task(trickle.collect(steps(letters))) for letters in ("1111", "2x2", "33")
    )
    assert (await long, await short) == ([1, 1, 1, 1], [3, 3])
    with pytest.raises(ValueError, match="'x'"):
        await failing
    assert "".join(made) == "1231x311"


async def test_each_step_is_followed_by_a_rest_as_long_as_itself(monkeypatch):
    rests, clock = [], iter([0, 3, 10, 15, 20])

    async def rest(seconds):
        rests.append(seconds)

    monkeypatch.setattr(pacing, "time", SimpleNamespace(thread_time=lambda: next(clock)))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=rest))
    assert await Trickle().collect(iter("ab")) == ["a", "b"]
    assert rests == [3, 5]


async def test_an_address_waits_only_for_itself():
    trickle = Trickle()
    async with trickle.lane("one"):
        assert trickle.lane("one").locked()
        assert not trickle.lane("other").locked()
