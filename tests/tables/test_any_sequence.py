"""Tables driven at random: none sticks, nobody sits twice, and chips move only by the rule."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from pusoydos import protocol
from pusoydos.protocol import Refused
from pusoydos.server.http.match_info import describe
from pusoydos.store import Store, snapshots
from pusoydos.tables.commands import Join, Leave, Presence, Said, ServerGone, StepBack
from pusoydos.tables.messages import StateWriter
from tests.support.audit import discrepancies
from tests.support.following import Followers
from tests.support.strategies import house_rule_sets
from tests.support.witness import WitnessedTable

NAMES = "Ana", "Ben", "ana", "Dado", "Ben", "Program"
guests = st.integers(0, len(NAMES) - 1)
seats = st.integers(0, 3)
servers = st.sampled_from(["one", "one", "two"])
host_messages = st.one_of(
    st.sampled_from([protocol.Start(), protocol.Pause(), protocol.Resume()]),
    st.builds(protocol.FreeSeat, st.integers(-1, 4)),
    st.builds(protocol.Cover, seats),
    st.builds(protocol.Admit, st.sampled_from(NAMES)),
    st.builds(protocol.Configure, loser_leaves=st.booleans()),
)
changes = st.one_of(
    st.builds(protocol.Configure, stake=st.sampled_from([100, 1, 0])),
    house_rule_sets().map(lambda rules: protocol.Configure(options=rules.options)),
)


class AnySequence(RuleBasedStateMachine):
    top = None

    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.store = self.runner.run(Store.open(str(Path(self.folder.name, "site.db"))))
        self.guests = [self.runner.run(self.store.guests.create(name))[0].id for name in NAMES]
        self.writer = StateWriter()
        self.followers = None

    @initialize(
        kind=st.sampled_from(["private", "private", "private", "quick", "practice"]),
        rules=house_rule_sets(),
        wins=st.integers(1, 2),
        seconds=st.sampled_from([30, 0, 2]),
        empty=st.sampled_from([0, 0, 0, 1, 3]),
        seed=st.integers(0, 99),
    )
    def open(self, kind, rules, wins, seconds, empty, seed):
        options = rules.options | {"wins_needed": wins}
        asked = {} if kind == "quick" else {"options": options, "turn_seconds": seconds}
        company = 1 if kind == "practice" else max(rules.players - empty, 1)
        self.top = WitnessedTable(kind, self.guests[:company], seed, **asked)

    def attempt(self, command):
        with suppress(Refused):
            self.top.do(command)

    def who(self, guest):
        return {"name": NAMES[guest], "is_program": NAMES[guest] == "Program"}

    def say(self, guest, message):
        if any(connected == guest for connected, _ in self.top.sockets):
            self.attempt(Said(guest, message))

    def drop(self, seat):
        holder = self.top.table.holders().get(seat)
        for server in holder.servers if holder else ():
            self.attempt(Presence(holder.guest, server, False))

    @rule(guest=guests, or_queue=st.booleans())
    def join(self, guest, or_queue):
        self.attempt(Join(self.guests[guest], or_queue=or_queue, **self.who(guest)))

    @rule(guest=guests)
    def open_the_link_and_queue(self, guest):
        self.drop_or_return(guest, "one", True)
        self.join(guest, or_queue=True)

    @rule(guest=guests, how=st.sampled_from([Leave, Leave, StepBack]), flag=st.booleans())
    def leave(self, guest, how, flag):
        self.attempt(how(self.guests[guest], flag))

    @rule(guest=guests, server=servers, connected=st.booleans())
    def drop_or_return(self, guest, server, connected):
        self.attempt(Presence(self.guests[guest], server, connected, **self.who(guest)))

    @rule(server=servers)
    def lose_a_server_and_return(self, server):
        self.attempt(ServerGone(server))
        for guest in range(2):
            self.drop_or_return(guest, "two", True)

    @rule(guest=guests, message=st.sampled_from([protocol.Ready(), protocol.Back()]))
    def speak(self, guest, message):
        self.say(self.guests[guest], message)

    @rule(message=host_messages | st.sampled_from([protocol.Start(), protocol.Ready()]))
    def all_speak(self, message):
        for guest in self.guests:
            self.say(guest, message)

    @rule(away=st.none() | seats, change=changes, back=st.booleans())
    def reconfigure_and_start(self, away, change, back):
        for _ in range(3):
            if self.top.table.in_match:
                self.play(200)
        self.drop(away)
        self.all_speak(change)
        self.all_speak(protocol.Start())
        for guest in range(len(NAMES)) if back else ():
            self.drop_or_return(guest, "one", True)

    @rule(seat=seats, guest=guests)
    def hand_over(self, seat, guest):
        self.open_the_link_and_queue(guest)
        self.drop(seat)
        for onlooker in self.top.table.queue[:1]:
            self.all_speak(protocol.HandOver(seat, onlooker.label))

    @precondition(lambda self: self.top.table.traits.allows_help)
    @rule()
    def take_back(self):
        self.say(self.guests[0], protocol.TakeBack(self.top.table.step))

    @rule(moves=st.sampled_from([200, 1, 5, 200]))
    def play(self, moves):
        top = self.top
        if top.table.phase != "playing":
            self.all_speak(protocol.Ready() if top.table.in_match else protocol.Start())
        for _ in range(moves):
            if top.table.phase != "playing" or top.table.paused:
                return
            step = top.table.step
            if top.table.bot_on_turn() or top.seat(top.on_turn).servers:
                top.move()
            elif top.table.settings.turn_seconds:
                top.wake()
            else:
                self.all_speak(protocol.Cover(top.table.deal.turn))
            if top.table.step == step and not top.table.bot_on_turn():
                return

    @rule(seconds=st.sampled_from([1, 16, 46, 130]))
    def let_time_pass(self, seconds):
        self.top.wait(seconds)

    @invariant()
    def nobody_is_there_twice_or_reads_like_another(self):
        table = self.top.table
        accounts = [seat.guest for seat in table.seats if seat and seat.guest]
        people = [*table.holders().values(), *table.onlookers]
        labels = [each.label.lower() for each in people]
        for listed in (accounts, [each.guest for each in people], labels):
            assert len(listed) == len(set(listed))
        known = {(each.guest, server) for each in people for server in each.servers}
        assert known == self.top.sockets

    @invariant()
    def a_program_is_not_host_over_a_person(self):
        table = self.top.table
        if table.host is not None and table.seat(table.host).bot:
            assert all(seat.bot for seat in table.holders().values())

    @invariant()
    def the_scoreboard_shows_what_was_paid(self):
        table = self.top.table
        for seat, told in zip(table.seats, json.loads(self.top.sent(None))["seats"], strict=True):
            if seat and seat.guest:
                assert told["chips"] == self.top.shown[table.match_id, seat.guest]

    @invariant()
    def a_restart_would_lose_nothing(self):
        table = self.top.table
        assert snapshots.load_table(table.code, table.version, snapshots.dump_table(table)) == table

    @invariant()
    def a_long_lived_socket_is_sent_what_a_new_one_is(self):
        self.writer.update(self.top.table, self.top.now, self.top.house)
        for seat, guest in ((0, ""), (None, self.guests[-2])):
            assert self.writer.state(seat, True, guest) == self.top.sent(seat, guest=guest)

    @invariant()
    def changes_rebuild_the_whole_states(self):
        self.followers = self.followers or Followers(self.guests)
        self.followers.follow(self.top)

    def teardown(self):
        try:
            if self.top is not None:
                self.left_alone_it_closes_with_nothing_owed()
                self.runner.run(self.the_ledger_and_the_history_agree_with_the_screens())
        finally:
            self.runner.run(self.store.database.close())
            self.runner.close()
            self.folder.cleanup()

    def left_alone_it_closes_with_nothing_owed(self):
        for _ in range(3000):
            if self.top.table.phase == "closed":
                break
            version = self.top.table.version
            self.top.wake()
            assert self.top.table.version == version + 1
        table = self.top.table
        assert table.phase == "closed"
        assert not table.deal_for_chips or table.deal.is_over

    async def the_ledger_and_the_history_agree_with_the_screens(self):
        store, paid, told = self.store, Counter(), Counter()
        for version, outcome in enumerate((o for o in self.top.outcomes if o.consequences), 1):
            await store.tables.save(outcome._replace(table=replace(outcome.table, version=version)))
        sql = (
            "SELECT match_id, guest_id, amount FROM ledger WHERE reason = 'deal' AND guest_id > ''"
        )
        for match, guest, amount in await store.database.read(sql):
            paid[match, guest] += amount
        for guest in self.guests:
            for match in await store.matches.of_guest(guest, float("inf"), 100):
                told[match.id, guest] = describe(match, guest).chips
        assert self.top.shown == paid == told
        assert await discrepancies(store) == []
        assert not await store.database.read("SELECT code FROM holdings")
        assert await store.tables.people_playing() == 0


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(max_examples=120, stateful_step_count=40)
