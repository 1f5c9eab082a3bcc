"""Two servers drive one group through random commands, and their writes fail at random.

A failure strikes before or after the commit, and that server is then replaced, as in a crash. The
clock moves only when told to. PUSOYDOS_FAULT_REPEATS=20 makes a long run.
"""

import asyncio
import os
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import permutations
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from pusoydos import protocol
from pusoydos.groups import commands, night
from pusoydos.groups.night import NightPhase
from pusoydos.protocol import Refused
from pusoydos.server.config import Config
from pusoydos.server.http.services import Services
from pusoydos.server.live import groups
from pusoydos.store import Store
from pusoydos.store.database import Conflict, Unavailable
from pusoydos.tables import commands as at_table
from pusoydos.tables.machine import apply
from pusoydos.tables.table import House
from tests.support.tabletop import Tabletop

SEEDS = 3 * int(os.environ.get("PUSOYDOS_FAULT_REPEATS", "1"))
STEPS = 100


class Failing:
    """A server's view of the database."""

    def __init__(self, site):
        self.site = site
        self.now, self.shared, self.crashed = lambda: site.now, site.database.shared, False
        self.read, self.advance = site.database.read, site.database.advance

    def publish(self, news):
        """All news is lost."""

    async def write(self, steps):
        luck = self.site.rng.random() if self.site.failing else 1
        if not self.crashed and luck > 0.04:
            await self.site.database.write(steps)
        if self.crashed or luck < 0.08:
            self.crashed = True
            raise Unavailable


class Resumed(Tabletop):
    def __init__(self, table, now, house):
        self.now, self.house = now, house
        self.outcomes = [apply(table, at_table.ServerGone(""), now, house)]


class Site:
    def __init__(self, database, seed, tally):
        self.database, self.rng, self.tally = database, Random(seed), tally
        self.now, self.failing = 1.8e9, False
        self.house = House(0, 8, Random(seed))
        self.servers = [self.new_server(), self.new_server()]
        self.store = Store(database)
        self.recorded, self.season = set(), 1
        self.standings, self.nights = (
            defaultdict(Counter),
            defaultdict(lambda: defaultdict(Counter)),
        )
        self.pairs, self.night_of, self.deleted = Counter(), {}, set()

    def new_server(self):
        server = Services(Config(database="", rate_limits=False), Store(Failing(self)))
        object.__setattr__(server.context, "house", self.house)
        server.context.peers.possible = True
        server.context.background.stopping = True  # Nothing runs but what the test runs.
        return server

    @property
    def server(self):
        self.servers = [self.new_server() if s.store.database.crashed else s for s in self.servers]
        return self.rng.choice(self.servers)

    async def found(self):
        names = [f"Guest {letter}" for letter in "ABCDEFGHJK"[: self.rng.randrange(4, 11)]]
        self.guests = {(g := (await self.store.guests.create(name))[0]).id: g for name in names}
        joins = [commands.Join(guest.id, guest.name) for guest in self.guests.values()]
        self.id = (await self.server.live_groups.found("Barkada", joins[0])).id
        options = {"players": 2, "wins_needed": 2, "exchange": self.rng.random() < 0.5}
        edit = commands.Edit(joins[0].guest, settings=protocol.Configure(options=options))
        first = joins[0].guest
        evening = commands.PlanNight(first, 3, 2), *(commands.CheckIn(j.guest) for j in joins[1:])
        for command in *joins, edit, *evening:
            await self.submit(command)

    async def submit(self, command):
        """Asked again after a crash, as a user would, though it may have been saved."""
        with suppress(Refused):
            while True:
                with suppress(Unavailable):
                    return await self.server.live_groups.submit(self.id, command)
                self.tally["crashes"] += 1

    async def sweep(self):
        async def tend(server):
            with suppress(Unavailable):
                await server.live_groups.tend(self.id)

        if self.id in await self.store.groups.overdue(self.now):
            await asyncio.gather(tend(self.server), tend(self.server))

    async def group(self):
        group = (await self.store.groups.load(self.id)).group
        if group.night:
            seated = (table.code for tables in group.night.seatings for table in tables)
            self.night_of.update(dict.fromkeys(seated, group.night.number))
        return group

    async def at_table(self, code, act):
        """Act in memory, then save each change that has consequences, and the last."""
        if (table := await self.store.tables.load(code)) is None:
            return
        top, version = Resumed(table, self.now, self.house), table.version
        with suppress(Refused):
            act(top)
        for outcome in top.outcomes[1:]:
            if outcome.consequences or outcome is top.outcomes[-1]:
                version += 1
                await self.store.tables.save(
                    outcome._replace(table=replace(outcome.table, version=version))
                )

    async def codes(self):
        return sorted(await self.store.groups.table_codes(self.id))

    async def wait(self, seconds):
        for code in await self.codes():
            await self.at_table(code, lambda top: top.wait(seconds))
        self.now += seconds

    async def recount(self):
        """Add the newly finished deals to the expected standings, from the matches' records."""
        sql = "SELECT match_id, number FROM deals JOIN matches ON id = match_id WHERE group_id = ?"
        for key in {tuple(row) for row in await self.database.read(sql, self.id)} - self.recorded:
            self.recorded.add(key)
            match = await self.store.matches.get(key[0])
            stored = await self.store.matches.deal(match, key[1])
            deal, authors = stored.deal, defaultdict(list)
            for turn, author in zip(deal.history, stored.authors, strict=True):
                if author != "timer":
                    authors[turn.seat].append(author)
            seats = [seat for seat in range(deal.rules.players) if "player" in authors[seat]]
            if match.kind == "night":
                seats = [seat for seat in seats if authors[seat][-1] == "player"]
            elif len(seats) < deal.rules.players:
                seats = []
            guests = {s: g for s in seats if (g := stored.holders[s].guest) not in self.deleted}
            self.pairs.update(permutations(guests.values(), 2))
            for seat, guest in guests.items():
                score = {"deals": 1, "wins": int(deal.out[0] == seat), "stakes": deal.scores[seat]}
                self.standings[guest].update(score)
                self.nights[self.night_of.get(match.code)][guest].update(score)
            self.tally[f"{match.kind} deals", "counted" if guests else "void"] += 1

    def pass_on(self, old, new):
        """To nobody, for a guest who is deleted."""
        for standings in self.standings, *self.nights.values():
            if (standing := standings.pop(old, None)) and new:
                standings[new].update(standing)
        earlier, self.pairs = self.pairs, Counter()
        for pair, deals in earlier.items():
            if None not in (pair := tuple(new if g == old else g for g in pair)):
                self.pairs[pair] += deals * (pair[0] != pair[1])

    async def step(self):
        rng, group = self.rng, await self.group()
        guest, other = rng.sample([g for g in self.guests if g not in self.deleted], 2)
        leaders = [g for g in group.members if group.people[g].role.name == "LEADER"]
        leader = rng.choice(leaders) if rng.random() < 0.95 else guest
        spare = len(group.members) > 2
        plan = commands.PlanNight(
            leader, rng.randint(1, 3), rng.randint(1, 2), rng.choice([None, self.now])
        )
        weights = {
            commands.Join(guest, self.guests[guest].name): 4,
            commands.Leave(guest): spare,
            commands.Remove(leader, guest): spare,
            commands.Readmit(leader, guest): 3,
            commands.Appoint(leader, guest, rng.random() < 0.7): 1,
            commands.PassStanding(leader, guest, other): spare,
            commands.Forget(guest): 0.3 * spare * (len(self.guests) - len(self.deleted) > 3),
            commands.ReplaceLink(leader): 1,
            commands.EndSeason(leader): 0.7,
            plan: 5,
            commands.CheckIn(guest): 20,
            commands.CheckOut(leader, guest): 1,
            commands.StartNight(leader): 10,
            commands.SkipBreak(leader): 2,
            commands.EndNight(leader): 0.5,
        }
        actions = {**weights, "open": 3, "table": 45, "wait": 8, "sweep": 10}
        [action] = rng.choices([*actions], actions.values())
        if action == "open" and group.has_member(guest):
            with suppress(Unavailable):
                settings = group.house_rules.settings()
                await self.server.lobby.seat(self.guests[guest], "group", settings, self.id)
        elif action == "table" and (codes := await self.codes()):
            act = self.something_at_a_table(rng.choice(group.members))
            tonight = [t.code for t in group.night.tables if not t.ended] if group.night else []
            playing = self.at_table(rng.choice(codes + 2 * tonight), act)
            with suppress(Conflict):  # A sweep may close the table first.
                await gathered(playing, self.sweep() if rng.random() < 0.3 else asyncio.sleep(0))
        elif action == "wait":
            await self.wait(rng.choice([5, 11, 50, 70, 1000]))
        elif action == "sweep":
            await self.sweep()
        elif action in weights:
            await self.command(action)
        await self.group()
        await self.recount()

    async def command(self, command):
        after = await self.submit(command)
        if isinstance(command, commands.PassStanding) and after:
            self.pass_on(command.old, command.new)
        elif isinstance(command, commands.Forget):
            self.deleted.add(command.guest)
            self.pass_on(command.guest, None)
        if (season := (await self.group()).season.number) != self.season:
            self.season, self.standings, self.pairs = season, defaultdict(Counter), Counter()

    def something_at_a_table(self, member):
        def act(top):
            luck, holders = self.rng.random(), [seat.guest for seat in top.table.holders().values()]
            if luck < 0.1 and holders:
                top.connect(self.rng.choice(holders), False)
            elif luck < 0.15 and holders:
                top.do(at_table.Leave(self.rng.choice(holders)))
            else:
                with suppress(Refused):
                    top.do(at_table.Join(member, "Member"))
                play_a_deal(top, lambda: self.rng.random() < 0.85)

        return act

    async def check(self):
        """Read from the rows, after only what a sweep would do."""
        self.failing = False
        await self.sweep()
        await self.recount()
        group = await self.group()
        assert totals(group.season.standings) == self.standings
        if group.night:
            assert totals(group.night.standings) == self.nights[group.night.number]
        rivals = {
            (guest, rivalry.rival): rivalry.deals
            for guest in self.guests
            for rivalry in await self.store.groups.rivalries(group, guest)
        }
        assert rivals == +self.pairs
        members = [g for g in self.guests if await self.store.groups.has_member(self.id, g)]
        assert sorted(members) == sorted(group.members)
        for report in (await self.store.groups.reports(group)).values():
            assert set(report.holders) <= set(members)
        self.failing = True

    async def see_the_night_out(self, how):
        """With no leader, and with everyone, some or nobody at their phones."""
        if not (evening := (await self.group()).night):
            return
        deadline = self.now + {"nobody": 2, "some": 6, "all": 1}[how] * night.STALLED_SECONDS
        if evening.phase is NightPhase.GATHERING:
            await self.wait(night.LAPSE_SECONDS)
            deadline = self.now + 600
        comes = {"nobody": None, "some": lambda: self.rng.random() < 0.3, "all": lambda: True}[how]
        while (evening := (await self.group()).night) and evening.phase is not NightPhase.OVER:
            assert self.now < deadline, evening
            for table in evening.tables if comes else ():
                await self.at_table(table.code, lambda top: play_a_deal(top, comes))
            await self.wait(60 if comes else 300)
            await self.sweep()
        self.tally["nights seen out"] += bool(evening)


async def gathered(*work):
    """All of it ends before any error is raised."""
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome


def play_a_deal(top, comes):
    for seat in top.table.holders().values():
        if comes():
            top.connect(seat.guest)
    if top.table.host is not None and top.table.phase == "waiting":
        top.say(top.table.seat(top.table.host).guest, protocol.Start())
    if top.table.phase in ("waiting", "deal_over"):
        top.wait(45 if top.table.phase == "waiting" else 15)
    top.finish_deal()


def totals(standings):
    return {g: {"deals": s.deals, "wins": s.wins, "stakes": s.stakes} for g, s in standings.items()}


@pytest.mark.timeout(100 * SEEDS)
async def test_no_night_sticks_and_no_deal_is_lost_or_counted_twice(database, monkeypatch):
    monkeypatch.setattr(groups, "OUTAGE_SECONDS", inf)  # The clock's jumps are no outages.
    opened, tally = (await Store.open(database)).database, Counter()
    try:
        for seed in range(SEEDS):
            site = Site(opened, seed, tally)
            await site.found()
            for step in range(STEPS):
                if step % 20 == 0:
                    await site.check()
                await site.step()
            await site.see_the_night_out(("all", "some", "nobody")[seed % 3])
            await site.check()
    finally:
        await opened.close()
    print(tally)
    assert tally["crashes"]
    assert tally["night deals", "counted"]
