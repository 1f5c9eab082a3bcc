import asyncio
import json
import logging
from ipaddress import ip_network

import aiohttp
import pytest

from pusoydos.protocol import Refused
from pusoydos.server.http.limits import Rate
from pusoydos.server.logs import JsonFormatter
from tests.support.clocks import stop_refilling
from tests.support.site import free_port


async def statuses(count, request):
    found = []
    for _ in range(count):
        async with request() as response:
            found.append(response.status)
    return found


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
async def test_another_sites_page_can_neither_act_nor_listen(plain, http, origin):
    player = await plain.player()
    await player.open_table("private")
    player.headers["Origin"] = origin
    assert (await player.ask("DELETE", "/api/me", status=403))["code"] == "bad_origin"
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await player.connect()
    player.headers["Origin"] = plain.url
    assert (await player.connect())["seat"] == 0


@pytest.mark.parametrize("path", ["/", "/rules", "/api/me", "/nowhere"])
async def test_every_reply_has_a_strict_policy(plain, http, path):
    async with http.get(plain.url + path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    # This one lets WebAssembly be compiled, and no text be run as a script.
    assert "unsafe" not in policy.replace("'wasm-unsafe-eval'", "")


@pytest.mark.parametrize("trusted", [False, True])
async def test_forwarded_headers_count_only_from_a_trusted_proxy(host, http, tmp_path, trusted):
    proxies = (ip_network("127.0.0.1"),) * trusted
    served = await host(str(tmp_path / "db"), trusted_proxies=proxies)
    served.services.limits.guests_by_address = Rate("guests", burst=1, per_second=1e-6)

    def arrive(forwarded):
        headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
        return http.post(f"{served.url}/api/guests", headers=headers)

    async with arrive("192.0.2.1") as response:
        assert bool(response.cookies["pusoydos"]["secure"]) == trusted
    assert await statuses(1, lambda: arrive("192.0.2.9, 192.0.2.1")) == [429]
    assert await statuses(1, lambda: arrive("192.0.2.2")) == [200 if trusted else 429]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 400, "bad_request"),
        ("[]", 400, "bad_request"),
        ("{}", 400, "bad_request"),
        ('{"kind": "secret"}', 400, "bad_request"),
        ('{"kind": "private", "stake": "10"}', 400, "bad_request"),
        ('{"kind": "private", "stake": 101}', 400, "bad_settings"),
        ('{"kind": "private", "turn_seconds": 1}', 400, "bad_settings"),
        ('{"kind": "private", "bots": "god"}', 400, "bad_settings"),
        ('{"kind": "private", "options": {"players": 5}}', 400, "bad_settings"),
        ('{"kind": "quick", "stake": 20}', 400, "bad_settings"),
        ('{"kind": "quick", "preset": "big-two"}', 400, "bad_settings"),
        ('{"kind": "quick", "bots": "easy"}', 400, "bad_settings"),
        pytest.param("[" * 4096, 400, "bad_request", id="deep"),
        pytest.param(" " * 4097, 413, "too_large", id="large"),
    ],
)
async def test_a_bad_body_gets_a_coded_error(plain, http, body, status, code):
    headers = (await plain.player()).headers
    async with http.post(f"{plain.url}/api/tables", data=body, headers=headers) as response:
        assert (response.status, (await response.json())["code"]) == (status, code)


async def test_wrong_routes_get_coded_errors(plain):
    player = await plain.player()
    await player.open_table("private")
    for method, path, status, code in [
        ("GET", "/api/nothing", 404, "not_found"),
        ("PUT", "/api/me", 405, "method_not_allowed"),
        ("GET", "/api/tables/%00'", 404, "no_such_table"),
        ("GET", "/api/matches/%00/record", 404, "no_such_match"),
        ("GET", f"/api/tables/{player.code}/socket", 400, "bad_request"),
    ]:
        assert (await player.ask(method, path, status=status))["code"] == code


async def test_only_a_message_over_4_kb_closes_the_socket(plain):
    player = await plain.player()
    await player.open_table("private")
    await player.socket.send_bytes(b"\xff")
    assert (await player.receive())["code"] == "bad_message"
    await player.socket.send_str('{"type":"ping"}'.ljust(4096))
    assert await player.receive() == {"type": "pong"}
    await player.socket.send_str('{"type":"ping"}'.ljust(4097))
    with pytest.raises(ConnectionError, match="1009"):
        await player.receive()


@pytest.mark.parametrize("limited", [True, False])
async def test_a_flood_is_refused_on_an_open_socket(host, tmp_path, limited):
    site = await host(str(tmp_path / "db"), rate_limits=limited)
    stop_refilling(site.services.limits.messages)
    player = await site.player()
    await player.open_table("private")
    for _ in range(200):
        await player.send("ping")
    codes = [(await player.receive()).get("code") for _ in range(200)]
    assert codes[:40] == [None] * 40
    assert ("rate_limited" in codes) == limited


async def test_guessing_codes_stops_the_guesser_but_not_at_their_own_table(plain):
    stop_refilling(plain.services.limits.guesses_by_guest)
    guesser, neighbour = await plain.player(), await plain.player()
    await guesser.open_table("private")
    await neighbour.open_table("private")
    for _ in range(20):
        await guesser.get("/api/tables/BBBBBB", status=404)
    await guesser.get(f"/api/tables/{neighbour.code}", status=429)
    assert (await guesser.connect())["seat"] == 0
    assert (await neighbour.join(guesser.code))["seat"] == 1


async def test_a_crowd_behind_one_address_gets_in_but_a_flood_does_not(plain, http):
    stop_refilling(plain.services.limits.guests_by_address)
    found = await statuses(301, lambda: http.post(f"{plain.url}/api/guests"))
    assert found == [200] * 300 + [429]


async def test_a_guests_seats_and_sockets_are_limited(plain):
    player = await plain.player()
    forgotten = await player.ask("POST", "/api/tables", {"kind": "practice"})
    sockets = []
    for _ in range(20):
        await player.open_table("private")
        sockets.append(player.socket)
    await player.get(f"/api/tables/{forgotten['code']}", status=410)
    refused = await player.ask("POST", "/api/tables", {"kind": "private"}, status=409)
    assert refused["code"] == "too_many_tables"
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await player.connect()


def test_a_rate_allows_its_burst_and_then_its_pace():
    now = 100.0
    rate = Rate("knocks", burst=3, per_second=2, clock=lambda: now)
    for allowed in (3, 1, 1):
        for _ in range(allowed):
            rate.spend("door")
        with pytest.raises(Refused, match="too many knocks"):
            rate.spend("door")
        now += 0.5


async def test_metrics_are_only_on_their_own_port(host, http, tmp_path):
    port = free_port()
    served = await host(str(tmp_path / "db"), metrics_port=port)
    player = await served.player()
    await player.open_table("private")
    assert await statuses(1, lambda: http.get(f"{served.url}/metrics")) == [404]
    async with http.get(f"http://127.0.0.1:{port}/metrics") as response:
        assert "pusoydos_tables_in_memory 1.0" in await response.text()


async def test_a_broken_request_leaves_no_token_in_the_log(plain, caplog):
    token = (await plain.player()).guest["token"]
    caplog.set_level(logging.DEBUG)
    reader, writer = await asyncio.open_connection("127.0.0.1", plain.url.rpartition(":")[2])
    writer.write(f"GET / HTTP/1.1\r\nAuthorization: Bearer {token}\x01\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    assert [record for record in caplog.records if record.exc_info] == []
    logging.getLogger("pusoydos").error("failed", exc_info=ValueError(f"Bearer {token}"))
    lines = [JsonFormatter().format(record) for record in caplog.records]
    assert any("error" in json.loads(line) for line in lines)
    assert token not in "".join(lines)


def test_past_a_delaying_rate_each_waits_behind_what_came_before():
    rate = Rate("messages", burst=2, per_second=10, clock=lambda: 100.0)
    waits = [rate.delay("here", cost) for cost in (1, 1, 5, 1)]
    assert waits == pytest.approx([0, 0, 0.1, 0.6])
    assert rate.delay("elsewhere", 1) == 0


async def test_the_guests_of_one_address_share_its_turns_on_sockets(plain):
    ana, ben = await plain.player(), await plain.player()
    for player in ana, ben:
        await player.open_table("private")
    shared = Rate("messages", burst=1, per_second=100, clock=lambda: 100.0)
    plain.services.limits.messages_by_address = shared
    onlookers = [await plain.player() for _ in range(9)]
    for onlooker in onlookers:
        await onlooker.connect(ben.code)
    for player in ana, ben:
        await player.send("configure", turn_seconds=60)
        await player.until(lambda state: state["table"]["turn_seconds"] == 60)
    # Ben's message went to ten sockets, so it counts twice.
    assert shared.delay("127.0.0.1", 0) == pytest.approx(0.03)
