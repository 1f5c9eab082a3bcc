import asyncio
import gc
import time
from ipaddress import ip_network

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from pusoydos.server.config import CONFIG, Config
from pusoydos.server.http.limits import Rate
from pusoydos.server.http.pacing import BillingThread, Pacer, add_to_bill
from pusoydos.server.pages.guides import routes as guides
from pusoydos.store.moderation import Notice


def work(milliseconds):
    until = time.thread_time() + milliseconds / 1000
    while time.thread_time() < until:
        pass


@pytest.fixture
async def paced(http):
    """Asks as an address that may use 100 ms, and keeps the order in which routes were run."""
    served = []

    async def handle(request):
        served.append(request.headers["X-Forwarded-For"])
        milliseconds = int(request.match_info["ms"])
        if request.match_info["where"] == "thread":
            await asyncio.to_thread(work, milliseconds)
        elif request.match_info["where"] == "asleep":
            await asyncio.sleep(milliseconds / 1000)
        elif request.match_info["where"] == "later":
            add_to_bill(milliseconds / 1000)
        else:
            work(milliseconds)
        return web.json_response({})

    asyncio.get_running_loop().set_default_executor(BillingThread())
    app = web.Application(middlewares=[Pacer(Rate("work", 100, 1e-3)).pace])
    app[CONFIG] = Config(database="", trusted_proxies=(ip_network("127.0.0.1"),))
    app.router.add_get("/{where}/{ms}", handle)
    async with Server(app) as server:

        async def ask(path, address="192.0.2.1"):
            async with http.get(server.make_url(path), headers={"X-Forwarded-For": address}) as r:
                return r.status

        ask.served = served
        gc.disable()  # A collection would be charged to whichever request it fell in.
        yield ask
        gc.enable()


@pytest.mark.parametrize("where", ["loop", "thread", "later"])
async def test_an_address_is_charged_the_processor_time_that_it_uses(paced, where):
    assert [await paced(f"/{where}/60") for _ in range(3)] == [200, 200, 429]
    assert await paced(f"/{where}/0", "192.0.2.2") == 200


async def test_time_spent_waiting_is_free(paced):
    assert [await paced("/asleep/60") for _ in range(3)] == [200] * 3


async def test_another_address_does_not_wait_behind_a_flood(paced):
    flood = [asyncio.create_task(paced("/loop/3")) for _ in range(25)]
    await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
    await asyncio.gather(paced("/loop/0", "192.0.2.2"), *flood)
    assert "192.0.2.1" in paced.served[paced.served.index("192.0.2.2") :]


async def test_a_guide_is_made_once_for_each_language_and_notice(plain, http, monkeypatch):
    made, render = [], guides.render
    monkeypatch.setattr(guides, "render", lambda *a, **k: made.append(a) or render(*a, **k))

    async def page(language):
        async with http.get(f"{plain.url}/tips", headers={"Accept-Language": language}) as reply:
            return await reply.text()

    assert await page("en") == await page("en") != await page("tl")
    assert len(made) == 2
    plain.services.notice = Notice({"en": "Back at nine"}, 1.0)
    assert "Back at nine" in await page("en")
