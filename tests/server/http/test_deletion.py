"""A deletion leaves no name, seat or socket, whatever the guest's other tabs are doing."""

import asyncio
from contextlib import suppress

import aiohttp
import asyncpg
import pytest

from pusoydos.store import Store
from tests.support.audit import discrepancies
from tests.support.hosting import eventually
from tests.support.tabletop import started


def sit(player, code):
    return attempt(player, "POST", f"/api/tables/{code}/seats")


def queue(player, code):
    return attempt(player, "POST", f"/api/tables/{code}/queue")


def practise(player, code):
    return attempt(player, "POST", "/api/tables", kind="practice")


def rename(player, code):
    return attempt(player, "PATCH", "/api/me", name="Secret Two")


async def connect(player, code):
    with suppress(aiohttp.WSServerHandshakeError):
        path = f"{player.url}/api/tables/{code}/socket"
        player.socket = await player.http.ws_connect(path, headers=player.headers)
        with pytest.raises(ConnectionError, match="4401"):
            await player.receive("nothing")


async def attempt(player, method, path, **body):
    request = player.http.request(method, player.url + path, json=body, headers=player.headers)
    async with request as response:
        assert response.status in (200, 401), await response.text()


ACTIONS = sit, queue, practise, rename, connect


async def assert_no_trace(served):
    store = served.services.store

    async def is_clean():
        rows = []
        for table in ("guests", "tables", "match_seats"):
            rows += map(tuple, await store.database.read(f"SELECT * FROM {table}"))
        held = "SELECT 1 FROM holdings JOIN guests ON id = guest_id WHERE name = '' AND "
        return "Secret" not in repr(rows) and not await store.database.read(
            held + "(resumable OR queued)"
        )

    await eventually(is_clean)
    assert await discrepancies(store) == []


def hold_up(monkeypatch, owner, method, after):
    """The next call waits, before or after its work. Gives `reached`, and `go` to release it."""
    reached, go, work = asyncio.Event(), asyncio.Event(), getattr(owner, method)

    async def held(*arguments):
        monkeypatch.setattr(owner, method, work)
        result = await work(*arguments) if after else None
        reached.set()
        await go.wait()
        return result if after else await work(*arguments)

    monkeypatch.setattr(owner, method, held)
    return reached, go


@pytest.fixture
async def code(served):
    friend = await served.player()
    await friend.open_table("private")
    return friend.code


async def test_a_request_that_was_let_in_before_the_deletion_is_undone(served, code, monkeypatch):
    for action in ACTIONS:
        player = await served.player(name="Secret")
        reached, go = hold_up(monkeypatch, served.services.store.guests, "by_token", after=True)
        late = asyncio.create_task(action(player, code))
        await reached.wait()
        await player.ask("DELETE", "/api/me")
        go.set()
        await late
        await assert_no_trace(served)


async def test_a_seat_taken_in_the_middle_of_the_deletion_is_given_up(served, code, monkeypatch):
    for action in (sit, queue, practise):
        player = await served.player(name="Secret")
        reached, go = hold_up(monkeypatch, served.services.store.guests, "delete", after=False)
        deletion = asyncio.create_task(player.ask("DELETE", "/api/me"))
        await reached.wait()
        await action(player, code)
        go.set()
        await deletion
        await assert_no_trace(served)


async def test_thirty_free_races_leave_nothing(served, code):
    for number in range(30):
        player = await served.player(name="Secret")
        racers = [action(player, code) for action in ACTIONS]
        racers.insert(number % 6, player.ask("DELETE", "/api/me"))
        await asyncio.gather(*racers)
        await assert_no_trace(served)


@pytest.mark.parametrize("order", [1, -1], ids=["deletion first", "payout first"])
async def test_a_deletion_and_a_payout_do_not_deadlock(cluster, order):
    database = cluster.new_database()
    store, gate = await Store.open(database), await asyncpg.connect(database)
    try:
        guests = [(await store.guests.create("Ben"))[0].id for _ in range(2)]
        top = started(guests, stake=40)
        top.finish_deal()
        for outcome in top.outcomes[:-1]:
            await store.tables.save(outcome)

        async def all_wait():
            sql = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = ?"
            return len(await store.database.read(sql, name)) == len(writes)

        # Each write takes what it can before the guest's row, and then they get that in turn.
        name, writes = await gate.fetchval("SELECT current_database()"), []
        async with gate.transaction():
            await gate.execute("SELECT 1 FROM guests WHERE id = $1 FOR UPDATE", guests[0])
            both = [store.guests.delete(guests[0]), store.tables.save(top.outcomes[-1])]
            for write in both[::order]:
                writes.append(asyncio.create_task(write))
                await eventually(all_wait)
        await asyncio.gather(*writes)

        assert await store.guests.is_deleted(guests[0])
        assert abs((await store.ledger.history(guests[1]))[0].amount) == 40
        assert await discrepancies(store) == []
    finally:
        await gate.close()
        await store.database.close()
