"""Schema 1 had one name for each seat. Its leavers, absentees and tallies come through whole."""

from collections import Counter
from contextlib import closing
from sqlite3 import connect

import pytest

from pusoydos.server.http.match_info import describe
from pusoydos.store import Store
from pusoydos.tables import timers
from pusoydos.tables.machine import Outcome
from tests.store.test_versions import FIXTURES, restore
from tests.support.audit import discrepancies
from tests.support.tabletop import Tabletop

SCRIPT = "".join(
    (FIXTURES / f"{name}.sql").read_text(encoding="utf-8")
    for name in ("version-1", "version-1-comings-and-goings")
)


def as_it_was(sql):
    with closing(connect(":memory:")) as old:
        old.executescript(SCRIPT.replace("{serial_key}", "INTEGER PRIMARY KEY"))
        return old.execute(sql).fetchall()


@pytest.fixture
async def migrated(database):
    await restore(database, SCRIPT)
    store = await Store.open(database)
    yield store
    await store.database.close()


async def history_agrees_with_the_ledger(store):
    paid, told = Counter(), Counter()
    for match, guest, amount in await store.database.read(
        "SELECT match_id, guest_id, amount FROM ledger JOIN guests ON guests.id = guest_id "
        "WHERE name <> '' AND reason = 'deal'"
    ):
        paid[match, guest] += amount
    for (guest,) in await store.database.read("SELECT id FROM guests"):
        for match in await store.matches.of_guest(guest, float("inf"), 100):
            told[match.id, guest] = describe(match, guest).chips
    return told == paid


async def test_results_statistics_and_chips_are_as_they_were(migrated):
    for (match_id,) in as_it_was("SELECT id FROM matches"):
        match = await migrated.matches.get(match_id)
        replayed = [(deal.scores, deal.places) for deal in await migrated.matches.deals(match)]
        assert [result[:2] for result in await migrated.matches.results(match)] == replayed
    for guest, *sums in as_it_was(
        "SELECT guest_id, COUNT(*), SUM(own_match_won), SUM(own_deals), SUM(own_wins), "
        "SUM(own_stakes) FROM match_seats WHERE own_deals AND guest_id > '' GROUP BY guest_id"
    ):
        assert list(await migrated.matches.statistics(guest)) == sums
    assert await history_agrees_with_the_ledger(migrated)


async def test_a_leaver_has_left_and_the_bots_moves_are_not_theirs(migrated):
    [(dan,)] = as_it_was("SELECT id FROM guests WHERE name = 'Dan'")
    [match] = await migrated.matches.of_guest(dan, float("inf"), 100)
    assert describe(match, dan).outcome == "left"
    for number, author in ((1, "player"), (2, "bot")):
        stored = await migrated.matches.deal(match, number)
        moves = zip(stored.deal.history, stored.authors, strict=True)
        assert {by for turn, by in moves if turn.seat == 1} == {author}


async def test_every_open_table_plays_on_and_closes_with_its_chips_right(migrated):
    quick = await migrated.tables.load("BBBBBB")
    assert [seat.label for seat in quick.holders().values()] == ["Ana", "ana (2)"]
    for (code,) in as_it_was("SELECT code FROM tables"):
        top, table = Tabletop("private", seed=code), await migrated.tables.load(code)
        top.outcomes = [Outcome(table, timers.due_at(table, top.house), None)]
        top.wait(table.changed_at - top.now + 3 * timers.IDLE_SECONDS)
        for outcome in top.outcomes[1:]:
            await migrated.tables.save(outcome)
        if table.match_id:
            match = await migrated.matches.get(table.match_id)
            assert (
                tuple(seat.stakes for seat in describe(match, "").seats) == top.table.match.totals
            )
    assert await migrated.tables.count() == 0
    assert await history_agrees_with_the_ledger(migrated)
    assert await discrepancies(migrated) == []
