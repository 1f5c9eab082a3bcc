"""The server's messages, as far as a client needs them. Unknown types and fields are ignored."""

from typing import Any

import msgspec
from msgspec import Struct

from pusoydos.rules.moves import PASS, Move
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View


class Guest(Struct):
    token: str


class Seating(Struct):
    code: str


class Refused(Struct):
    code: str
    message: str
    table: str | None = None


class Reaction(Struct):
    seat: int
    reaction: str


class Occupant(Struct):
    name: str
    bot: str | None
    connected: bool
    covered: bool
    ready: bool


class Settings(Struct):
    kind: str
    rules: dict[str, Any]
    stake: int
    for_chips: bool
    host: int | None


class State(Struct):
    step: int
    phase: str
    seat: int | None
    hand: list[str]
    legal: list[list[str]]
    counts: list[int]
    turn: int | None
    tricks: list[list[list[Any]]]
    leader: int | None
    seconds_left: float | None
    hands: list[list[str]] | None
    wins: list[int]
    totals: list[int]
    match: str | None
    deal: int
    table: Settings
    seats: list[Occupant | None]

    @property
    def own(self) -> Occupant | None:
        return None if self.seat is None else self.seats[self.seat]

    @property
    def rules(self) -> Rules:
        return Rules.from_options(self.table.rules)

    def view(self) -> View:
        """The very `View` that the server built this state from. There is none while waiting."""
        rules = self.rules
        entries = [entry for trick in self.tricks for entry in trick]
        return View.from_history(
            rules,
            [(entry[0], rules.classify(entry[1:2]) or PASS) for entry in entries],
            seat=self.seat,
            hand=self.hand,
            counts=self.counts,
            turn=self.turn or 0,
            leader=self.leader,
        )


class _Envelope(Struct):
    type: str


Message = State | Refused | Reaction
_SHAPES: dict[str, type[Message]] = {"state": State, "error": Refused, "reaction": Reaction}


def read_message(text: str) -> Message | None:
    """The message, or None if its type is unknown. Raises `msgspec.DecodeError`."""
    shape = _SHAPES.get(msgspec.json.decode(text, type=_Envelope).type)
    return None if shape is None else msgspec.json.decode(text, type=shape)


def move_message(step: int, move: Move) -> dict[str, object]:
    return {"type": "move", "step": step, "cards": [str(card) for card in move.cards]}
