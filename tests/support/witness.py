"""The staking rule a second time, from what anyone at the table could have seen."""

import json
from collections import Counter

from pusoydos.tables.commands import Presence, ServerGone
from tests.support.tabletop import Tabletop


class WitnessedTable(Tabletop):
    """Checks every payment as it is made. It reads none of the marks that staking keeps."""

    def __init__(self, *arguments, **asked):
        self.sockets = set()
        self.unaware = set()
        """Guests who were away when the terms last changed, and have not been back."""
        self.barred, self.present = set(), {}
        """For this deal: the unaware, and by seat, the guest who was there in time."""
        self.changed_hands = False
        self.shown = Counter()
        """By match and guest: the sum of what screens said that each deal paid."""
        super().__init__(*arguments, **asked)

    def do(self, command):
        before = self.table
        super().do(command)
        if isinstance(command, Presence):
            change = self.sockets.add if command.connected else self.sockets.discard
            change((command.guest, command.server))
        elif isinstance(command, ServerGone):
            self.sockets = {socket for socket in self.sockets if socket[1] != command.server}
        if self.table is not before:
            self._watch(before, self.table, self.outcomes[-1].consequences)

    def _watch(self, before, after, follows):
        connected = {guest for guest, _ in self.sockets}
        seated = {number: seat.guest for number, seat in after.holders().items()}
        terms = [(table.settings.stake, table.settings.rules) for table in (before, after)]
        if terms[0] != terms[1]:
            self.unaware |= set(seated.values())
        self.unaware = (self.unaware - connected) & set(seated.values())
        if after.phase == "playing":
            if before.phase != "playing":
                self.barred, self.present, self.changed_hands = set(self.unaware), {}, False
            elif [seat.guest for seat in before.seats] != [seat.guest for seat in after.seats]:
                self.changed_hands = True
            moved = {turn.seat for turn in after.deal.history}
            for number, guest in seated.items():
                if number not in moved and guest in connected - self.barred:
                    self.present[number] = guest
        payments = follows.payments if follows else ()
        if before.phase == "playing" and after.deal.is_over:
            self._check_payments(after, payments)
            self._note_screens(after)
        else:
            assert not payments

    def _check_payments(self, table, payments):
        stake, seats = table.settings.stake, range(len(table.seats))
        due = [(seat, self.present.get(seat), stake * table.deal.scores[seat]) for seat in seats]
        if table.kind == "quick":
            assert list(payments) == due
            return
        everyone = all(n in self.present and not table.seat(n).bot for n in seats)
        if payments:
            assert everyone
            assert list(payments) == due
        else:
            assert not (everyone and table.for_chips and not self.changed_hands)

    def _note_screens(self, table):
        for seat, told in zip(table.seats, json.loads(self.sent(None))["seats"], strict=True):
            if seat.guest:
                self.shown[table.match_id, seat.guest] += told["paid"]
