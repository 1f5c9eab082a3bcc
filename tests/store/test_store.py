import asyncio

import pytest
from msgspec.structs import replace

from pusoydos.store import ledger
from pusoydos.store.database import Conflict, Duplicate, Step
from pusoydos.store.guests import DAY
from pusoydos.store.pruning import prune
from pusoydos.tables.commands import Leave
from tests.support.audit import discrepancies
from tests.support.tabletop import Tabletop, started


async def newcomers(store, count):
    return [(await store.guests.create("Ben"))[0].id for _ in range(count)]


async def save(store, outcomes):
    for outcome in outcomes:
        await store.tables.save(outcome)


async def balance(store, guest):
    return (await store.database.read("SELECT chips FROM guests WHERE id = ?", guest))[0][0]


async def test_one_of_two_rival_writes_wins_and_their_batch_is_unharmed(store):
    tops = [started(await newcomers(store, 2), code=c, seed=c) for c in ("BBBBBB", "CCCCCC")]
    for top in tops:
        await save(store, top.outcomes)
        top.move()
    one, other = (top.outcomes[-1] for top in tops)
    rival = one._replace(table=replace(one.table, since=0.0))
    writes = [store.tables.save(outcome) for outcome in (one, rival, other)]
    first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert ({type(first), type(second)}, third) == ({type(None), Conflict}, None)
    assert await store.tables.load("BBBBBB") == (rival if first else one).table
    assert await store.tables.load("CCCCCC") == other.table


async def test_a_deal_cannot_be_paid_twice(store):
    guests = await newcomers(store, 2)
    top = started(guests, stake=40)
    top.finish_deal()
    await save(store, top.outcomes)
    last = top.outcomes[-1]
    with pytest.raises(Conflict):
        await store.tables.save(last)
    with pytest.raises(Duplicate, match="ledger"):
        await store.database.write(ledger.payout(last.table, last.consequences.payments))
    assert sorted([await balance(store, guest) for guest in guests]) == [960, 1040]
    assert await discrepancies(store) == []


@pytest.mark.parametrize(("before", "after"), [(-50, 1000), (99, 1000), (100, 100)])
async def test_a_short_guest_is_topped_up_on_sitting_down(store, before, after):
    [guest] = await newcomers(store, 1)
    await store.database.write(ledger.set_balance(guest, before, "deal", 0.0))
    await save(store, Tabletop("quick", [guest]).outcomes)
    balances = [entry.balance for entry in await store.ledger.history(guest)]
    assert balances == [after] * (after != before) + [before, 1000]
    assert await discrepancies(store) == []


async def test_one_deal_tops_up_everyone_whom_it_leaves_short(store):
    guests = await newcomers(store, 4)
    top = started(guests, stake=100, options={"scoring": "cards"})
    await save(store, top.outcomes)
    for guest in guests:
        await store.database.write(ledger.set_balance(guest, 100, "grant", 0.0))
    saved = len(top.outcomes)
    top.finish_deal()
    await save(store, top.outcomes[saved:])
    expected = [100 + 100 * score if score > 0 else 1000 for score in top.table.deal.scores]
    assert [await balance(store, guest) for guest in guests] == expected
    assert await discrepancies(store) == []


async def test_the_audit_notices_chips_from_nowhere(store):
    [guest] = await newcomers(store, 1)
    await store.database.write([Step("UPDATE guests SET chips = chips + 1")])
    assert await discrepancies(store) == [guest]
    await store.database.write([Step("UPDATE ledger SET amount = 1001 WHERE amount = 1000")])
    [reference] = await discrepancies(store)
    assert reference.startswith("grant")


async def test_tokens_links_and_phrases_are_stored_only_as_hashes(store):
    guest, token = await store.guests.create("'); DROP TABLE --")
    secret = await store.admissions.offer_transfer(guest, keep=False)
    phrase = await store.admissions.new_phrase(guest.id)
    [row] = await store.database.read("SELECT * FROM guests JOIN devices ON guests.id = guest_id")
    stored = repr(tuple(row)).replace(" ", "")
    assert [kept for kept in (token, secret, phrase.replace(" ", "")) if kept in stored] == []
    assert await store.guests.by_token(token) == guest


async def test_a_transfer_expires(store, monkeypatch):
    secret = await store.admissions.offer_transfer((await store.guests.create("Ben"))[0], False)
    assert await store.admissions.by_transfer(secret)
    later = store.database.now() + 601
    monkeypatch.setattr(store.database, "now", lambda: later)
    assert await store.admissions.by_transfer(secret) is None


async def test_pruning_keeps_players_longer_and_the_ledger_balanced(store):
    passer_by, *players = await newcomers(store, 3)
    now = store.database.now()
    top = Tabletop("quick", players)
    top.now = now
    top.wake()
    top.finish_deal()
    for player in players:
        top.do(Leave(player))
    await save(store, top.outcomes)

    assert await prune(store.database, now + 29 * DAY) == 0
    assert await prune(store.database, now + 31 * DAY) == 1
    assert await store.ledger.history(passer_by) == []
    assert await prune(store.database, now + 401 * DAY) == 2
    assert await discrepancies(store) == []
    assert (await store.database.read("SELECT SUM(amount) FROM ledger WHERE guest_id IS NULL"))[0][
        0
    ] == 0
    assert await store.matches.deals(await store.matches.get(top.table.match_id)) == [
        top.table.deal
    ]


async def test_a_match_with_no_finished_deal_is_pruned_once_its_table_closes(store):
    top = Tabletop("practice", await newcomers(store, 1))
    await save(store, top.outcomes)
    await prune(store.database, top.now + 2 * DAY)
    assert await store.matches.get(top.table.match_id)
    top.do(Leave(top.table.seat(0).guest))
    await store.tables.save(top.outcomes[-1])
    await prune(store.database, top.now + 2 * DAY)
    assert await store.matches.get(top.table.match_id) is None
