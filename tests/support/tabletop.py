"""A table, with a clock that moves only when told to."""

import json
from collections import Counter
from random import Random

import pytest

from pusoydos import protocol
from pusoydos.tables import timers
from pusoydos.tables.commands import BotMove, Join, Presence, Said, Tick
from pusoydos.tables.machine import apply, open_table
from pusoydos.tables.messages import StateWriter
from pusoydos.tables.settings import first_settings
from pusoydos.tables.table import House


class Tabletop:
    """Opened by the guest `a`. `outcomes` is what a store would have been asked to save."""

    def __init__(self, kind, guests="a", seed=0, code="BCDFGH", day=None, **asked):
        self.now = 1000.0
        self.house = House(bot_delay=1, fill_after=8, rng=Random(seed))
        settings = first_settings(kind, protocol.Configure(**asked))
        first = Join(guests[0], guests[0].upper())
        self.outcomes = [open_table(code, kind, settings, first, self.now, self.house, day=day)]
        for guest in guests:
            self.do(Join(guest, guest.upper()))
            self.connect(guest)

    @property
    def table(self):
        return self.outcomes[-1].table

    @property
    def on_turn(self):
        return self.table.seat(self.table.deal.turn).guest

    @property
    def paid(self):
        """Chips by guest; the house's under None."""
        totals = Counter()
        for outcome in self.outcomes:
            for payment in outcome.consequences.payments if outcome.consequences else ():
                totals[payment.guest] += payment.chips
        return totals

    def seat(self, guest):
        return self.table.seat(self.table.seat_of(guest))

    def do(self, command):
        outcome = apply(self.table, command, self.now, self.house)
        if outcome.table is not self.table:
            self.outcomes.append(outcome)

    def say(self, guest, message):
        self.do(Said(guest, message))

    def refusal(self, guest, message):
        with pytest.raises(protocol.Refused) as caught:
            self.say(guest, message)
        return caught.value.code

    def queue(self, *guests):
        for guest in guests:
            self.connect(guest)
            self.do(Join(guest, guest.upper(), or_queue=True))

    def connect(self, guest, connected=True, server="one"):
        self.do(Presence(guest, server, connected, guest.upper()))

    def move(self):
        """Whoever is on turn makes their longest play, or is waited for if they are away."""
        move = max(self.table.deal.legal_moves(), key=lambda move: len(move.cards))
        if self.table.bot_on_turn():
            self.do(BotMove(self.table.step, move))
        elif not self.seat(self.on_turn).servers:
            self.wake()
        else:
            self.say(self.on_turn, protocol.MakeMove(self.table.step, list(map(str, move.cards))))

    def finish_deal(self):
        while self.table.phase == "playing":
            self.move()

    def wake(self):
        """Skip to the time at which the table is due, and do as a server would."""
        self.now = max(self.now, self.outcomes[-1].due_at)
        if timers.next_timer(self.table, self.house)[0] <= self.now:
            self.do(Tick())
        else:
            assert self.table.bot_on_turn()
            self.move()

    def wait(self, seconds):
        end = self.now + seconds
        while self.table.phase != "closed" and self.outcomes[-1].due_at <= end:
            self.wake()
        self.now = end

    def sent(self, seat, table=None, guest=""):
        """The bytes that a socket gets on connecting."""
        writer = StateWriter()
        writer.update(table or self.table, self.now, self.house)
        return writer.state(seat, with_plays=True, guest=guest)

    def state(self, guest):
        return json.loads(self.sent(self.table.seat_of(guest), guest=guest))


def started(guests="ab", **asked):
    """A private table with a person in every seat, at its first move."""
    options = {"players": len(guests)} | asked.pop("options", {})
    top = Tabletop("private", guests, options=options, **asked)
    top.say(guests[0], protocol.Start())
    return top
