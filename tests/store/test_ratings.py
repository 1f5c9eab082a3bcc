import asyncio

import pytest

from pusoydos.groups.rating import BOTS
from pusoydos.protocol import Start
from pusoydos.store import Store
from pusoydos.store.database import Conflict
from pusoydos.tables.commands import Leave
from tests.support.tabletop import Tabletop


@pytest.fixture
async def ana(database):
    opened = await Store.open(database)
    yield opened, (await opened.guests.create("Ana"))[0].id
    await opened.database.close()


async def left_mid_deal(store, guest, code, seed):
    """A quick table, saved up to its deal's last move. Gives that move's outcome."""
    top = Tabletop("quick", [guest], seed, code)
    top.say(guest, Start())
    top.do(Leave(guest))
    top.finish_deal()
    for outcome in top.outcomes[:-1]:
        await store.tables.save(outcome)
    return top.outcomes[-1]


def change(rating, outcome, pace=1):
    mean = (rating + 2 * BOTS["medium"] + BOTS["easy"]) / 4
    return pace * (10 * outcome.table.deal.scores[0] + (mean - rating) / 40)


async def test_a_deal_that_was_left_counts_and_saving_it_again_does_not(ana):
    store, guest = ana
    last = await left_mid_deal(store, guest, "BCDFGH", 0)
    assert await store.ratings.of_guest(guest) == (1500, 0)
    await store.tables.save(last)
    with pytest.raises(Conflict):
        await store.tables.save(last)
    assert await store.ratings.of_guest(guest) == (pytest.approx(1500 + change(1500, last)), 1)


async def test_two_deals_that_end_together_count_one_after_the_other(ana):
    store, guest = ana
    ends = [
        await left_mid_deal(store, guest, code, n) for n, code in enumerate(["BBBBBB", "CCCCCC"])
    ]

    async def save(outcome):
        try:
            await store.tables.save(outcome)
        except Conflict:  # As a live table does.
            await store.tables.save(outcome)

    await asyncio.gather(*map(save, ends))
    by_match = {outcome.table.match_id: outcome for outcome in ends}
    second, first = [by_match[rated.match] for rated in await store.ratings.latest(guest, 9)]
    midway = 1500 + change(1500, first)
    expected = midway + change(midway, second, pace=0.998)
    assert await store.ratings.of_guest(guest) == (pytest.approx(expected), 2)


async def test_a_guest_who_is_deleted_meanwhile_gets_no_rating_and_the_deal_is_saved(ana):
    store, guest = ana
    last = await left_mid_deal(store, guest, "BCDFGH", 0)
    await store.guests.delete(guest)
    await store.tables.save(last)
    assert not await store.database.read("SELECT 1 FROM rated_deals")


async def test_a_deal_that_a_bot_played_for_the_house_does_not_count(ana):
    store, guest = ana
    ben = (await store.guests.create("Ben"))[0].id
    top = Tabletop("quick", [guest, ben])
    top.wait(8)
    top.finish_deal()
    top.connect(guest, connected=False)
    top.wait(15)
    top.finish_deal()
    for outcome in top.outcomes:
        await store.tables.save(outcome)
    assert [(await store.ratings.of_guest(who)).deals for who in (guest, ben)] == [1, 2]
