"""The `state` message. tables/messages.py fills it.

A field added since release 0.1 needs a default, so that the client can read an older server.
One that is `UNSET` is left off the wire.
"""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, Struct, UnsetType

from pusoydos.protocol.values import Described, Entry, KindName, Options, PhaseName, Unseated


class TableInfo(Struct, frozen=True, kw_only=True, gc=False):
    code: str
    kind: KindName
    preset: str | None
    rules: Options
    stake: int
    for_chips: bool
    turn_seconds: int
    bots: str
    host: int | None
    stand_in: bool = False
    owner: int | UnsetType = UNSET
    changed_by: int | None = None
    loser_leaves: bool = False
    next_for_chips: bool = False
    group: str | UnsetType = UNSET
    date: str | UnsetType = UNSET


class SeatInfo(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    bot: str | None
    connected: bool
    covered: bool
    missed: int
    ready: bool
    left: bool
    on_house: bool
    absent: bool = False
    staked: bool | None = False
    paid: int = 0
    chips: int = 0
    replaced_by: str | None = None
    just_seated: bool | UnsetType = UNSET
    face: str | UnsetType = UNSET


class Visitor(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    freed: bool


class ExchangeInfo(Struct, frozen=True, kw_only=True, gc=False):
    loser: int
    winner: int
    given: str
    returned: str | None


class DebtInfo(Struct, frozen=True, kw_only=True, gc=False):
    base: int
    big_hand: int
    twos_finish: int
    twos_left: int
    stakes: int


class Choice(Struct, frozen=True, kw_only=True, gc=False):
    """What the rules say to one seat. The coach's scenes and notes carry it too."""

    legal: Sequence[Sequence[str]]
    must_include: str | None
    must_play: str | UnsetType = UNSET
    sizes: Sequence[int] | UnsetType = UNSET
    refusals: Mapping[str, Sequence[str]] | UnsetType = UNSET


class State(Choice, frozen=True, kw_only=True, gc=False, tag_field="type", tag="state"):
    step: int
    phase: PhaseName
    seat: int | None
    hand: Sequence[str]
    plays: Sequence[Described] | UnsetType = UNSET
    counts: Sequence[int]
    turn: int | None
    to_beat: Sequence[str]
    tricks: Sequence[Sequence[Entry]]
    leader: int | None
    passed: Sequence[int]
    out: Sequence[int]
    seconds_left: float | None
    scores: Sequence[int] | None
    places: Sequence[int] | None
    hands: Sequence[Sequence[str]] | None
    wins: Sequence[int]
    totals: Sequence[int]
    match: str | None
    deal: int
    table: TableInfo
    seats: Sequence[SeatInfo | None]
    exchange: ExchangeInfo | UnsetType = UNSET
    debts: Sequence[DebtInfo | None] | UnsetType = UNSET
    winner: int | UnsetType = UNSET
    tiebreak: bool | UnsetType = UNSET
    paused: bool = False
    waiting: Sequence[str] = ()
    offline: Sequence[str] | UnsetType = UNSET
    onlookers: int = 0
    visitors: Sequence[Visitor] | UnsetType = UNSET
    position: int | UnsetType = UNSET
    freed: bool | UnsetType = UNSET
    unseated: Unseated | UnsetType = UNSET

    @property
    def own(self) -> SeatInfo | None:
        """The receiver's seat."""
        return None if self.seat is None else self.seats[self.seat]
