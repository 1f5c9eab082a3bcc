"""A table as a value."""

from __future__ import annotations

from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pusoydos.protocol import TableKind
from pusoydos.protocol.values import Unseated
from pusoydos.rules.deal import Deal
from pusoydos.rules.match import Match
from pusoydos.tables import faces, names
from pusoydos.tables.daily import Day
from pusoydos.tables.kinds import KINDS, Starts, Traits
from pusoydos.tables.settings import Settings

PROGRAM = "program"
COVER_LEVEL = "medium"
"""Whatever the table's level, so that walking away never buys a stronger player."""
GRACE_SECONDS = 45
"""How long a guest may have no socket before they count as absent."""
BY_PLAYER, BY_TIMER, BY_BOT = "ptb"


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


class Attendee(Struct, frozen=True, omit_defaults=True):
    """Whoever is at a table, with a seat or without."""

    name: str
    guest: str | None = None
    """None for one of the house's bots."""
    bot: str | None = None
    """A house bot's level, or PROGRAM for a guest that is a bot."""
    servers: tuple[str, ...] = ()
    """The servers on which the guest has a socket to this table."""
    away_since: float = 0.0
    namesake: int = 0
    face: str = ""
    """Empty for whoever has not chosen one."""

    @property
    def label(self) -> str:
        return names.label(self.name, self.namesake)

    @property
    def shown_face(self) -> str | None:
        """A deleted guest has none."""
        if self.guest is None:
            return self.face or faces.OF_BOT.get(self.name)
        return faces.of_guest(self.guest, self.face) if self.name else None


class Seat(Attendee, frozen=True):
    covered: bool = False
    missed: int = 0
    ready: bool = False
    left: bool = False
    """The guest has gone for good. Their name and account stay until the next deal."""
    on_house: bool = False
    """The guest missed the start of this deal, so it counts for the house and not for them."""
    absent: bool = False
    walked_off: bool = False
    """The guest closed their last socket, which a server's stopping does not count as."""
    pending: bool = False
    """The guest has had no socket since this deal was dealt, and the seat has not moved yet."""
    uninformed: bool = False
    """The stake or the rules have changed since the guest was last sent a state."""
    first_deal: int = 1
    """The deal of this match from which the holder has had the seat."""
    first_move: int = 0
    """How many moves of this deal were made before the seat was handed to them."""

    @property
    def holder(self) -> str:
        """What tells one of a match's players from another: a guest's id, or a bot's name."""
        return self.guest or self.name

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
        return self.guest is not None and not self.covered and not self.absent


class Onlooker(Attendee, frozen=True):
    """A guest with no seat, who is connected or in the queue."""

    guest: str
    queued: bool = False
    unseated: Unseated | None = None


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
    owner: str | None = None
    """The guest who is host whenever they are there."""
    for_chips: bool = False
    """Whether this match's deals can be for chips."""
    match_id: str | None = None
    deal: Deal | None = None
    dealt: tuple[int, ...] = ()
    """The deal's starting hands as bit sets, kept because every move saves them."""
    authors: str = ""
    """Who made each move of the deal: `BY_PLAYER`, `BY_TIMER` or `BY_BOT`."""
    deal_for_chips: bool = False
    earned: dict[str, int] = {}
    """The chips paid in this match, by `Seat.holder`. It is replaced, never changed."""
    onlookers: tuple[Onlooker, ...] = ()
    freed: tuple[str, ...] = ()
    """Guests whose seat the host freed, and who have not been admitted again."""
    paused: bool = False
    inherited: bool = False
    """The owner is not the guest who opened the table."""
    changed_by: str | None = None
    """The stand-in host who last changed the settings for the coming match."""
    group: str | None = None
    """The id of the group whose table it is."""
    day: Day | None = None
    """Whose cards a daily table deals."""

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
    def queue(self) -> list[Onlooker]:
        return [onlooker for onlooker in self.onlookers if onlooker.queued]

    def namesake(self, name: str, guest: str | None) -> int:
        """The number that tells a name from everyone else's here, or 0 if it needs none."""
        people = (*filter(None, self.seats), *self.onlookers)
        return names.namesake(name, [p.label for p in people if not guest or p.guest != guest])

    @property
    def host(self) -> int | None:
        """The owner of a private table, or while they are away, a person who is not."""
        if self.traits.starts is not Starts.BY_HOST:
            return None
        holders = self.holders()
        fit = [number for number, seat in holders.items() if not seat.bot] or list(holders)
        present = [number for number in fit if holders[number].awaited]
        own = self.seat_of(self.owner) if self.owner else None
        if own is not None and (holders[own].awaited or not present):
            return own
        return next(iter(present or fit), None)

    @property
    def has_stand_in(self) -> bool:
        host = self.host
        return host is not None and (self.inherited or self.seat(host).guest != self.owner)

    @property
    def in_match(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.DEAL_OVER)

    @property
    def deal_number(self) -> int:
        return len(self.match.winners) + (self.phase is Phase.PLAYING)

    @property
    def winner(self) -> int | None:
        """Of the match. Where a tie cannot be played off, more wins settle it, or a later one."""
        match = self.match
        if not (match.tiebreak and self.traits.seated_by_site):
            return match.winner
        latest = {seat: deal for deal, seat in enumerate(match.winners)}
        seats = range(len(self.seats))
        return max(seats, key=lambda n: (match.totals[n], match.wins[n], latest.get(n, -1)))

    def authors_for(self, number: int) -> list[str]:
        """Who made each of a seat's moves in this deal, since its holder has had it."""
        assert self.deal
        first = self.seat(number).first_move
        moves = zip(self.deal.history[first:], self.authors[first:], strict=True)
        return [author for turn, author in moves if turn.seat == number]

    def was_dealt(self, seat: Seat) -> bool:
        """Whether the seat's holder has had any part in the deal on the table."""
        return seat.first_deal <= self.deal_number

    def is_on_turn(self, number: int) -> bool:
        return self.phase is Phase.PLAYING and self.deal is not None and self.deal.turn == number

    def is_played_through(self, seat: Seat) -> bool:
        """Whether a bot keeps the seat to the end of the deal, since it is the house's chips."""
        return seat.on_house and self.deal_for_chips

    def bot_on_turn(self) -> str | None:
        """The level that must move now, if the seat on turn is the house's or is covered."""
        if self.phase is not Phase.PLAYING or self.deal is None or self.paused:
            return None
        seat = self.seat(self.deal.turn)
        if seat.guest is None:
            return seat.bot
        return COVER_LEVEL if seat.covered or self.is_played_through(seat) else None
