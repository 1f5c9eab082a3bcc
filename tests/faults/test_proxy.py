"""The shipped nginx configuration, against a real nginx. Visitors come from 127.0.0.2 and up."""

import asyncio
import sys
import time

import aiohttp
import pytest

from tests.support.audit import audit
from tests.support.crowd import Crowd
from tests.support.nginx import HAS_IPV6, nginx
from tests.support.players import Player
from tests.support.site import ServerProcess


def visitor(proxy, address="127.0.0.1"):
    connector = aiohttp.TCPConnector(ssl=proxy.trust, local_addr=(address, 0), limit=0)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """One server with its limits on. Nothing listens at the second address, as on a small site."""
    folder = tmp_path_factory.mktemp("proxy")
    with (
        ServerProcess(folder / "site.db", "--trusted-proxy", "127.0.0.1") as server,
        nginx(folder, server, ServerProcess("never started")) as running,
    ):
        yield running


async def test_plain_http_is_sent_to_https(proxy, http):
    async with http.get(f"{proxy.plain_url}/rules?lang=tl", allow_redirects=False) as response:
        assert response.status == 301
        assert response.headers["Location"] == "https://127.0.0.1/rules?lang=tl"


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]"][: 1 + HAS_IPV6])
async def test_both_ports_answer_on_each_family_and_log_no_tables_code(proxy, http, host):
    for url, status in (proxy.plain_url, 301), (proxy.url, 200):
        link = f"{url.replace('127.0.0.1', host)}/t/ABCDEF"
        async with http.get(link, ssl=proxy.trust, allow_redirects=False) as response:
            assert response.status == status
    assert proxy.access_log.read_text() == ""


async def test_the_cookie_is_secure_and_the_sites_own_origin_is_known(proxy):
    forged = {"X-Forwarded-Proto": "http", "X-Forwarded-Host": "elsewhere.test"}
    async with visitor(proxy) as http:
        url = f"{proxy.url}/api/guests"
        async with http.post(url, headers={"Origin": proxy.url, **forged}) as response:
            assert response.status == 200
            assert response.cookies["pusoydos"]["secure"]
            assert "max-age" in response.headers["Strict-Transport-Security"]
        foreign = {"Origin": "https://elsewhere.test", **forged}
        async with http.post(url, headers=foreign) as response:
            assert response.status == 403


@pytest.mark.skipif(sys.platform != "linux", reason="needs more than one loopback address")
async def test_limits_count_each_visitors_own_address(proxy):
    async with visitor(proxy, "127.0.0.2") as greedy, visitor(proxy, "127.0.0.3") as neighbour:

        async def statuses(http, count):
            async def ask(number):
                claimed = {"X-Forwarded-For": f"192.0.2.{number}"}
                async with http.post(f"{proxy.url}/api/guests", headers=claimed) as response:
                    return response.status

            return set(await asyncio.gather(*map(ask, range(count))))

        assert 429 in {status for _ in range(8) for status in await statuses(greedy, 50)} | (
            await statuses(greedy, 100)
        )
        assert await statuses(neighbour, 30) == {200}


async def test_a_socket_carries_a_deal(proxy):
    async with visitor(proxy) as http:
        player = await Player.arrive(http, proxy.url)
        assert len((await player.open_table("practice"))["hand"]) == 13


async def test_play_goes_on_behind_the_proxy(tmp_path, cluster, serve, repeats, note_pause):
    servers = serve(cluster.new_database(), "--trusted-proxy", "127.0.0.1")
    with nginx(tmp_path, *servers) as proxy:
        async with visitor(proxy) as http, Crowd(http, [proxy.url]) as crowd:
            # The second kill sends everyone to a server that nginx has just seen fail.
            for server in servers * repeats:
                killed_at = time.monotonic()
                server.kill()
                await crowd.plays_on(35)
                note_pause(crowd.longest_pause(killed_at))
                await asyncio.to_thread(server.start)
            await audit(crowd, servers)
