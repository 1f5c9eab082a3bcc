"""A server that meets what a later release stored."""

import aiohttp
import pytest

from pusoydos.protocol import CLOSE_RESTARTING
from pusoydos.store import Store
from pusoydos.store.database import Step
from tests.support.hosting import eventually

TODAY = '"wins_needed":2'
LATER = '"wins_needed":2,"jokers":1'


def rewriting(code, old, new):
    return [
        Step(
            "UPDATE tables SET state = REPLACE(state, ?, ?), version = version + 1, due_at = 0 "
            "WHERE code = ?",
            (old, new, code),
        ),
        Step("UPDATE matches SET rules = REPLACE(rules, ?, ?) WHERE code = ?", (old, new, code)),
    ]


async def while_stopped(database, steps):
    store = await Store.open(database)
    await store.database.write(steps)
    await store.database.close()


async def row_of(served, code):
    sql = "SELECT version, due_at, state FROM tables WHERE code = ?"
    return list(map(tuple, await served.services.store.database.read(sql, code)))


@pytest.fixture
async def stored(host, database):
    """A player at a table with a later rule, one deal in, whose server has stopped."""
    served = await host(database)
    player = await served.player()
    await player.open_table("practice", options={"players": 2, "wins_needed": 2})
    await player.play_until(lambda state: state["phase"] == "deal_over")
    await served.stop()
    await while_stopped(database, rewriting(player.code, TODAY, LATER))
    return player


async def test_it_is_refused_by_name_and_kept_whole_for_the_later_release(host, database, stored):
    served = await host(database)
    stored.url, table, match = served.url, f"/api/tables/{stored.code}", stored.state["match"]
    before = await row_of(served, stored.code)
    for method, path in [
        ("GET", table),
        ("POST", f"{table}/seats"),
        ("DELETE", f"{table}/seats"),
        ("GET", f"{table}/record"),
        ("GET", f"/api/matches/{match}"),
        ("GET", f"/api/matches/{match}/record"),
        ("GET", f"/api/matches/{match}/deals/1"),
        ("GET", f"/api/matches/{match}/deals/1/review"),
        ("DELETE", "/api/me"),
    ]:
        refusal = await stored.ask(method, path, status=501)
        assert (refusal["code"], "'jokers'" in refusal["message"]) == ("unknown_rule", True)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="501"):
        await stored.connect()
    assert (await stored.get("/api/me/tables"))["tables"] == []
    [listed] = (await stored.get("/api/me/matches"))["matches"]
    assert (listed["preset"], listed["rules"]["jokers"]) == (None, 1)
    assert (await stored.get(f"/api/me/matches?before={match}"))["matches"] == []
    assert await row_of(served, stored.code) == before

    await served.stop()
    await while_stopped(database, rewriting(stored.code, LATER, TODAY))
    stored.url = (await host(database)).url

    async def is_marked_away():
        return not (await stored.get(table))["seats"][0]["connected"]

    await eventually(is_marked_away)
    assert (await stored.connect())["totals"] == [seat["stakes"] for seat in listed["seats"]]
    assert max((await stored.play_match())["wins"]) == 2


async def test_the_sweep_reaches_the_tables_behind_it(host, database, stored, monkeypatch, caplog):
    monkeypatch.setattr("pusoydos.server.live.upkeep._TABLES_AT_ONCE", 1)
    served = await host(database)
    other = await served.player()
    code = (await other.ask("POST", "/api/tables", {"kind": "private"}))["code"]
    swept = []
    refresh = served.services.live_tables.refresh

    async def noting(code, take_over=False):
        swept.append(code)
        return await refresh(code, take_over)

    async def has_come_round_twice():
        return swept.count(code) >= 2

    monkeypatch.setattr(served.services.live_tables, "refresh", noting)
    overdue = Step("UPDATE tables SET due_at = 1 WHERE code = ?", (code,))
    await served.services.store.database.write([overdue])
    await eventually(has_come_round_twice)
    assert swept.count(stored.code) <= 1
    assert [record.getMessage() for record in caplog.records] == ["unknown_rule"]


async def test_players_are_sent_off_when_another_server_sets_such_a_rule(host, cluster):
    served = await host(cluster.new_database())
    player = await served.player()
    await player.open_table("private", options={"wins_needed": 2})
    await served.services.store.database.write(rewriting(player.code, TODAY, LATER))
    with pytest.raises(ConnectionError, match=str(CLOSE_RESTARTING)):
        await player.receive()
