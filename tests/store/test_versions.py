"""What an earlier release stored opens whole. Each schema version has a fixture."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import asyncpg
import pytest

from pusoydos import record
from pusoydos.groups import commands, machine, messages
from pusoydos.protocol import MakeMove
from pusoydos.store import Store, is_postgres, schema
from pusoydos.store.mistakes import Mistake
from pusoydos.store.tokens import UNKNOWN_AGENT, hashed
from pusoydos.tables import daily
from pusoydos.tables.commands import Said
from pusoydos.tables.machine import apply
from pusoydos.tables.table import House
from tests.support.audit import discrepancies

FIXTURES = Path(__file__).parent / "fixtures"


async def restore(database, script):
    if is_postgres(database):
        connection = await asyncpg.connect(database)
        key = "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"
        await connection.execute(script.replace("{serial_key}", key))
        await connection.close()
    else:
        with closing(sqlite3.connect(database)) as connection:
            key = "INTEGER PRIMARY KEY"
            connection.executescript(f"BEGIN; {script.replace('{serial_key}', key)} COMMIT;")


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
async def test_a_stored_site_opens_whole_and_plays_on(database, version):
    script = (FIXTURES / f"version-{version}.sql").read_text(encoding="utf-8")
    finished, under_way = record.load(FIXTURES / f"version-{version}-deals.txt")
    await restore(database, script)
    store = await Store.open(database)
    try:
        guest = await store.guests.by_token(re.search(r"token is (\S+)", script)[1])
        assert (guest.name, guest.chips) == ("Niño", 1000 + 25 * finished.scores[0])
        [table] = await store.tables.resumable_by(guest.id)
        assert (table.deal, table.match.totals) == (under_way, finished.scores)
        match = await store.matches.get(table.match_id)
        assert [holder.name for holder in match.holders] == ["Niño", "Tita O'Hara"]
        assert await store.matches.deals(match) == [finished]
        paid = tuple(25 * score for score in finished.scores)
        assert await store.matches.results(match) == [(finished.scores, finished.places, paid)]
        assert table.earned[guest.id] == paid[0]

        while not table.deal.is_over:
            move = MakeMove(table.step, [str(card) for card in table.deal.legal_moves()[0].cards])
            said = Said(table.seat(table.deal.turn).guest, move)
            outcome = apply(table, said, table.since, House(0, 0, Random(0)))
            await store.tables.save(outcome)
            table = outcome.table
        assert (await store.ledger.history(guest.id))[0].balance == 1000 + 25 * table.match.totals[
            0
        ]
        assert await discrepancies(store) == []
    finally:
        await store.database.close()


async def test_a_link_and_a_move_that_were_under_way_at_version_1_still_work(database):
    script = (FIXTURES / "version-1.sql").read_text(encoding="utf-8")
    old_token = re.search(r"token is (\S+)", script)[1]
    script += f"""
    UPDATE guests SET next_token_hash = '{hashed("next")}' WHERE name = 'Niño';
    UPDATE guests SET transfer_hash = '{hashed("link")}', transfer_expires_at = 1e12
    WHERE name <> 'Niño';
    """
    await restore(database, script)
    store = await Store.open(database)
    try:
        offered = await store.admissions.by_transfer("link")
        assert (offered.name, bool(offered.replaces)) == ("Tita O'Hara", True)
        old, new = [await store.guests.by_token(token) for token in (old_token, "next")]
        assert await store.devices.note_use(new, UNKNOWN_AGENT) == [old.device]
        assert (new.id, await store.guests.by_token(old_token)) == (old.id, None)
    finally:
        await store.database.close()


async def test_a_phrase_devices_and_preferences_of_version_3_are_kept(database):
    script = (FIXTURES / "version-3.sql").read_text(encoding="utf-8")
    await restore(database, script)
    store = await Store.open(database)
    try:
        guest = (await store.admissions.by_phrase(re.search("phrase is (.+)", script)[1])).id
        assert {device.browser for device in await store.devices.of_guest(guest)} == {
            "",
            "Messenger",
        }
        assert (await store.guests.preferences(guest))["house-rules"] == {"stake": 25}
    finally:
        await store.database.close()


async def test_a_group_of_version_5_counts_the_deal_that_was_waiting(database):
    script = (FIXTURES / "version-5.sql").read_text(encoding="utf-8")
    await restore(database, script)
    store = await Store.open(database)
    try:
        group = (await store.groups.load(re.search(r"code is (\w+)", script)[1])).group
        waiting = await store.groups.uncounted(group.id)
        count = commands.Count([*waiting.values()])
        outcome = machine.apply(group, count, group.changed_at, House(0, 0, Random(0)))
        await store.groups.save(outcome, waiting)
        group = outcome.group
        [(code, report)] = (await store.groups.reports(group)).items()
        table, page = await store.tables.load(code), messages.group_info(group)
        assert (table.group, table.kind, report.deal) == (group.id, "night", 4)
        stakes = tuple(group.night.standings[seat.guest].stakes for seat in table.seats)
        assert stakes == table.match.totals
        assert {m.name: m.deals for m in page.members} == {
            "Lola Ising": 2,
            "Jun-jun": 2,
            "Bebang": 2,
        }
        assert (page.name, page.reactions, page.rules["hand_size"]) == (
            "Pamilya Reyes",
            ("Hala!",),
            17,
        )
        assert page.past_seasons[0].champions[0].name == table.seat(table.match.winners[0]).name
        assert [person.name for person in messages.removed(group)] == ["Kulas"]
        assert [r.deals for r in await store.groups.rivalries(group, group.members[0])] == [2, 2]
    finally:
        await store.database.close()


async def test_the_mistakes_of_version_7_are_kept(database):
    script = (FIXTURES / "version-7.sql").read_text(encoding="utf-8")
    await restore(database, script)
    store = await Store.open(database)
    try:
        [reviewed] = await store.mistakes.of_guest(re.search(r"Their id is (\w+)", script)[1])
        assert reviewed.mistakes == [Mistake(0, "broke.pair", 0.6, (0, "3D", "single", "3D"))]
    finally:
        await store.database.close()


async def test_the_daily_deals_and_a_rating_of_version_6_are_kept(database):
    script = (FIXTURES / "version-6.sql").read_text(encoding="utf-8")
    date, guest = re.search(r"daily deal of (\S+)\. Their id is (\w+)", script).groups()
    await restore(database, script)
    store = await Store.open(database)
    try:
        own = await store.daily.of_guest(guest, date)
        table = await store.tables.load(own.resumable_at)
        # An upgrade in mid-day must deal the rest of the day's players what the first were dealt.
        day = daily.day_of(await store.daily.secret(), date)
        assert (table.day, table.deal.dealt) == (day, day.deal(2).dealt)
        assert await store.daily.stakes(own) == [table.match.totals[0]]
        assert len((await store.daily.par(date)).stakes) == 5
        [rated] = await store.ratings.latest(guest, 9)
        [result] = await store.matches.results(await store.matches.get(rated.match))
        assert rated.change == 10 * result.scores[0] - 2  # The table's mean was 82.5 below 1,500.
        assert await store.puzzles.last_solved(guest, 3) == date
    finally:
        await store.database.close()
