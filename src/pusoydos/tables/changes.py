"""Writing what has changed since a table's last state. protocol/changes.py reads it."""

from math import nan
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import astuple

from pusoydos.protocol.from_server import encode
from pusoydos.protocol.state import State
from pusoydos.rules.position import OpenInformation
from pusoydos.tables import notation
from pusoydos.tables.messages import StateWriter, card_fields, plays_edition

Fields = dict[str, Any]


class ChangeWriter:
    """Encodes the step from one of a `StateWriter`'s updates to the next.

    All but the seat on turn are usually sent the same bytes.
    """

    __slots__ = (
        "_edition",
        "_encoded",
        "_frame",
        "_is_whole",
        "_seconds",
        "_shared",
        "_states",
        "_table",
        "_with_hands",
    )

    def __init__(self, states: StateWriter) -> None:
        """Start from the table that `states` now has, which every receiver must have been sent."""
        self._states = states
        self._table, self._frame = states.table, states.frame
        self._edition = plays_edition(states.table)
        # Each receiver's first state told the time left as it was then.
        self._seconds: float | None = nan

    def update(self) -> None:
        states, before = self._states, self._table
        table, edition = states.table, plays_edition(states.table)
        change: Fields = {"type": "change"}
        if moves := table.step - before.step:
            change["step"] = table.step
        if states.seconds != self._seconds:
            change["seconds_left"] = states.seconds
        if states.frame is not self._frame:
            change |= _frame_changes(self._frame, states.frame)
        self._with_hands = edition != self._edition or not 0 <= moves <= 1
        self._is_whole = (table.deal is None) != (before.deal is None)
        if table.deal and before.deal and self._with_hands:
            change |= card_fields(table.deal, notation.tricks(table.deal))
            if change["exchange"] is UNSET:
                del change["exchange"]
                if before.deal.exchange:
                    change.setdefault("gone", []).append("exchange")
        elif table.deal and before.deal and moves:
            _add_move(change, before.deal, table.deal)
        self._shared, self._encoded = change, encode(change)
        self._table, self._frame = table, states.frame
        self._edition, self._seconds = edition, states.seconds

    def change(self, seat: int | None, with_plays: bool = False, guest: str = "") -> bytes:
        """The message for a seat, or for a guest who has none."""
        if self._is_whole:  # A match has started, or the waiting room has opened again.
            return self._states.state(seat, with_plays, guest)
        own = self._states.own_fields(seat, with_plays, guest)
        if self._with_hands and seat is not None:
            own = own | {"hand": self._states.hand(seat)}
        return encode(self._shared | own) if own else self._encoded


def _add_move(change: Fields, before: OpenInformation, after: OpenInformation) -> None:
    ranking, to_beat = after.rules.ranking, after.to_beat
    move = change["move"] = notation.entry(ranking, after.trick_history[-1], before.to_beat)
    change["turn"] = None if after.is_over else after.turn
    if to_beat is None:
        change["to_beat"] = ()
    elif len(move) > 1 and " ".join(cards := notation.cards_of(ranking, to_beat.mask)) != move[1]:
        change["to_beat"] = cards  # It is laid out in another order.
    if after.passed != before.passed:
        change["passed"] = after.passed
    if after.out != before.out:
        change["out"] = after.out


def _differences(before: Struct, after: Struct) -> Fields:
    pairs = zip(after.__struct_fields__, astuple(before), astuple(after), strict=True)
    return {name: new for name, old, new in pairs if old != new}


def _frame_changes(before: State, after: State) -> Fields:
    change = _differences(before, after)
    if gone := [name for name, value in change.items() if value is UNSET]:
        change = {name: change[name] for name in change if name not in gone} | {"gone": gone}
    if "table" in change and (edits := _edits(before.table, after.table)) is not None:
        change["table_changes"] = edits
        del change["table"]
    if "seats" in change and len(before.seats) == len(after.seats):
        pairs = enumerate(zip(before.seats, after.seats, strict=True))
        seats = {number: _edits(old, new) for number, (old, new) in pairs if old != new}
        if None not in seats.values():
            change["seat_changes"] = seats
            del change["seats"]
    return change


def _edits(before: Struct | None, after: Struct | None) -> Fields | None:
    """The new fields, or None if giving those is not enough."""
    if before is None or after is None:
        return None
    edits = _differences(before, after)
    return None if UNSET in edits.values() else edits
