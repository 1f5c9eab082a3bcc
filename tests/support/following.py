"""Guests who take changes, and check each state that they rebuild against the whole one."""

import json

from pusoydos.protocol.changes import apply_change
from pusoydos.tables.changes import ChangeWriter
from pusoydos.tables.messages import StateWriter, plays_edition


class Followers:
    def __init__(self, guests):
        self.guests = guests
        self.writer, self.changes = StateWriter(), None
        self.known = {}
        self.steps = []
        """Each change that was applied: the state before it, itself, and the state after."""

    def follow(self, top):
        table, edition = top.table, plays_edition(top.table)
        self.writer.update(table, top.now, top.house)
        self.changes = self.changes or ChangeWriter(self.writer)
        self.changes.update()
        for guest in self.guests:
            seat = table.seat_of(guest)
            before, sent_edition = self.known.get(guest, (None, None))
            asked = seat, edition != sent_edition, guest
            whole = json.loads(self.writer.state(*asked))
            if before and before["seat"] == seat:
                change = json.loads(self.changes.change(*asked))
                if change["type"] == "change":
                    self.steps.append((before, change, whole))
                    moved = {n for n in ("step", "phase", "turn", "deal") if before[n] != whole[n]}
                    assert all(change[name] == whole[name] for name in moved)
                    assert change.get("legal", []) == whole["legal"]
                    change = apply_change(before, change)
                assert change == whole
            self.known[guest] = whole, edition
