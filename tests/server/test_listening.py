import asyncio
from contextlib import AsyncExitStack

import pytest

from pusoydos.server import listening
from tests.support.hosting import start_site


@pytest.mark.parametrize("cookie", ["a=" + "x" * 9000, "a=b; " * 3000], ids=["one", "many"])
async def test_oversized_cookies_are_refused_and_not_logged(tmp_path, http, caplog, cookie):
    async with AsyncExitStack() as stack:
        site = await start_site(stack, http, str(tmp_path / "db"))
        async with http.get(site.url, headers={"Cookie": cookie}) as response:
            assert response.status == 400
            assert str(listening.MAX_HEADER_BYTES) in await response.text()
    assert caplog.records == []


async def test_as_on_windows_a_failed_accept_leaves_the_port_open(tmp_path, http, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, failures = loop.sock_accept, [OSError(64, "The network name is no longer available")]

    async def failing_once(bound):
        if failures:
            raise failures.pop()
        return await accept(bound)

    monkeypatch.setattr(loop, "sock_accept", failing_once)
    monkeypatch.setattr(listening, "_ACCEPTS_BY_HAND", True)
    async with AsyncExitStack() as stack:
        site = await start_site(stack, http, str(tmp_path / "db"))
        assert len((await (await site.player()).open_table("practice"))["hand"]) == 13
    assert not failures
