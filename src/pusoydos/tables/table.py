"""A table as a value."""

from __future__ import annotations

from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pusoydos.protocol import TableKind
from pusoydos.rules.deal import Deal
from pusoydos.rules.match import Match
from pusoydos.tables.kinds import KINDS, Chips, Starts, Traits
from pusoydos.tables.settings import Settings

PROGRAM = "program"
COVER_LEVEL = "medium"
"""Whatever the table's level, so that walking away never buys a stronger player."""


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    DEAL_OVER = "deal_over"
    MATCH_OVER = "match_over"
    CLOSED = "closed"


class House(NamedTuple):
    """The site's pace, and its source of chance."""

    bot_delay: float
    fill_after: float
    rng: Random


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    guest: str | None = None
    """None for one of the house's bots."""
    bot: str | None = None
    """A house bot's level, or PROGRAM for a guest that is a bot."""
    servers: tuple[str, ...] = ()
    """The servers on which the guest has a socket to this table."""
    away_since: float = 0.0
    covered: bool = False
    missed: int = 0
    ready: bool = False
    left: bool = False
    """The guest has gone for good. Their name and account stay until the next deal."""
    on_house: bool = False
    """The guest was away when this deal was dealt, so the house wins or loses it for them."""

    @property
    def account(self) -> str | None:
        """The guest whose chips and statistics this deal counts for."""
        return None if self.on_house else self.guest

    @property
    def held(self) -> bool:
        return self.guest is not None and not self.left

    @property
    def awaited(self) -> bool:
        """Whether the table waits for this seat's guest."""
        return self.guest is not None and not self.covered


class Table(Struct, frozen=True):
    code: str
    kind: TableKind
    settings: Settings
    seats: tuple[Seat | None, ...]
    match: Match
    since: float
    """When the present wait began: for players, for a move, or for the next deal."""
    changed_at: float
    version: int = 0
    step: int = 0
    phase: Phase = Phase.WAITING
    owner: int = 0
    for_chips: bool = False
    match_id: str | None = None
    deal: Deal | None = None
    dealt: tuple[int, ...] = ()
    """The deal's starting hands as bit sets, kept because every move saves them."""

    @property
    def traits(self) -> Traits:
        return KINDS[self.kind]

    def seat_of(self, guest: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat is not None and seat.guest == guest and not seat.left:
                return number
        return None

    def seat(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None
        return seat

    def holders(self) -> dict[int, Seat]:
        """The seats that guests hold, by number."""
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.held}

    def with_seat(self, number: int, seat: Seat | None) -> Table:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def changing_seat(self, number: int, **changes: Any) -> Table:
        seat = replace(self.seat(number), **changes)
        return self if seat == self.seats[number] else self.with_seat(number, seat)

    @property
    def host(self) -> int | None:
        """The owner of a private table, or while they are away, someone who is not."""
        if self.traits.starts is not Starts.BY_HOST:
            return None
        awaited = [number for number, seat in self.holders().items() if seat.awaited]
        return self.owner if self.owner in awaited or not awaited else awaited[0]

    @property
    def deal_number(self) -> int:
        return len(self.match.winners) + (self.phase is Phase.PLAYING)

    @property
    def next_match_for_chips(self) -> bool:
        """Whether a match among those now seated would be for chips, with any gaps unfilled."""
        if self.traits.chips is not Chips.AMONG_PEOPLE:
            return self.traits.chips is Chips.ALWAYS
        people_only = all(seat.held and not seat.bot for seat in self.seats if seat)
        return self.settings.stake > 0 and people_only

    def bot_on_turn(self) -> str | None:
        """The level that must move now, if the seat on turn is the house's or is covered."""
        if self.phase is not Phase.PLAYING or self.deal is None:
            return None
        seat = self.seat(self.deal.turn)
        if seat.guest is None:
            return seat.bot
        return COVER_LEVEL if seat.covered else None
