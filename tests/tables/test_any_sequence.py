"""Tables driven at random: none sticks, nobody sits twice, and chips sum to zero."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pusoydos import protocol
from pusoydos.protocol import Refused
from pusoydos.store import snapshots
from pusoydos.tables.commands import Join, Leave, Presence, Said, ServerGone
from pusoydos.tables.messages import StateWriter
from tests.support.strategies import house_rule_sets
from tests.support.tabletop import Tabletop

guests = st.sampled_from("abcde")
servers = st.sampled_from(["one", "two"])
messages = st.one_of(
    st.sampled_from([protocol.Start(), protocol.Ready(), protocol.Back()]),
    st.builds(protocol.FreeSeat, st.integers(-1, 4)),
    house_rule_sets().map(lambda rules: protocol.Configure(options=rules.options)),
)


class AnySequence(RuleBasedStateMachine):
    top = None

    @initialize(
        kind=st.sampled_from(["private", "private", "quick", "practice"]),
        rules=house_rule_sets(),
        seconds=st.sampled_from([0, 2, 30]),
        company=st.integers(1, 4),
        seed=st.integers(0, 99),
    )
    def open(self, kind, rules, seconds, company, seed):
        asked = {} if kind == "quick" else {"options": rules.options, "turn_seconds": seconds}
        company = 1 if kind == "practice" else min(company, rules.players)
        self.top = Tabletop(kind, "abcd"[:company], seed, **asked)
        self.writer = StateWriter()
        self.checked = 0

    def attempt(self, command):
        with suppress(Refused):
            self.top.do(command)

    @rule(guest=guests)
    def join(self, guest):
        self.attempt(Join(guest, guest))

    @rule(guest=guests)
    def leave(self, guest):
        self.attempt(Leave(guest))

    @rule(guest=guests, server=servers, connected=st.booleans())
    def drop_or_return(self, guest, server, connected):
        self.attempt(Presence(guest, server, connected))

    @rule(server=servers)
    def lose_a_server(self, server):
        self.attempt(ServerGone(server))

    @rule(guest=guests, message=messages)
    def speak(self, guest, message):
        self.attempt(Said(guest, message))

    @rule(message=st.sampled_from([protocol.Start(), protocol.Ready()]))
    def all_speak(self, message):
        for guest in "abcde":
            self.attempt(Said(guest, message))

    @rule(guest=guests)
    def take_back(self, guest):
        self.attempt(Said(guest, protocol.TakeBack(self.top.table.step)))

    @precondition(lambda self: self.top.table.phase == "playing")
    @rule(moves=st.sampled_from([1, 5, 200]))
    def move(self, moves):
        for _ in range(moves):
            if self.top.table.phase == "playing":
                self.top.move()

    @rule(seconds=st.sampled_from([1, 16, 46, 130]))
    def let_time_pass(self, seconds):
        self.top.wait(seconds)

    @invariant()
    def nobody_holds_two_seats(self):
        accounts = [seat.guest for seat in self.top.table.seats if seat and seat.guest]
        assert len(accounts) == len(set(accounts))

    @invariant()
    def every_deal_for_chips_is_paid_once_and_sums_to_zero(self):
        outcomes = self.top.outcomes
        for (before, *_), (after, _, follows) in zip(
            outcomes[self.checked :], outcomes[self.checked + 1 :], strict=False
        ):
            payments = follows.payments if follows else ()
            ended = before.phase == "playing" and after.deal.is_over
            assert len(payments) == (len(after.seats) if ended and after.deal_for_chips else 0)
            assert sum(payment.chips for payment in payments) == 0
            assert after.version == before.version + 1
        self.checked = len(outcomes) - 1

    @invariant()
    def a_restart_would_lose_nothing(self):
        table = self.top.table
        assert snapshots.load_table(table.code, table.version, snapshots.dump_table(table)) == table

    @invariant()
    def a_long_lived_socket_is_sent_what_a_new_one_is(self):
        self.writer.update(self.top.table, self.top.now, self.top.house)
        assert self.writer.state(0, with_plays=True) == self.top.sent(0)

    def teardown(self):
        """Left alone, the table changes whenever it is due, until it closes with nothing owed."""
        if self.top is None:
            return
        for _ in range(3000):
            if self.top.table.phase == "closed":
                break
            version = self.top.table.version
            self.top.wake()
            assert self.top.table.version > version
        table = self.top.table
        assert table.phase == "closed"
        assert not table.deal_for_chips or table.deal.is_over
        self.every_deal_for_chips_is_paid_once_and_sums_to_zero()


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(max_examples=120, stateful_step_count=40)
