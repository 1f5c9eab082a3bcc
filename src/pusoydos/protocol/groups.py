"""What a group's routes and socket send. docs/groups.md gives the meanings."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from pusoydos.protocol.values import Options, PhaseName

NightPhaseName = Annotated[str, Meta(examples=["gathering", "playing", "over"])]


class GroupSummary(Struct, frozen=True, kw_only=True):
    id: str
    code: str
    name: str


class Membership(GroupSummary, frozen=True, kw_only=True):
    members: int
    night: NightPhaseName | None
    at: int | None


class Named(Struct, frozen=True, kw_only=True, gc=False):
    id: str | None
    """None, with an empty name, for a guest who has been deleted."""
    name: str


class Placing(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    name: str
    place: int | None
    deals: int
    wins: int
    stakes: int


class Member(Placing, frozen=True, kw_only=True, gc=False):
    form: Sequence[int]
    leader: bool
    bot: bool


class SeasonInfo(Struct, frozen=True, kw_only=True):
    number: int
    started_at: int
    deals: int


class PastSeasonInfo(SeasonInfo, frozen=True, kw_only=True):
    ended_at: int
    champions: Sequence[Named]
    stakes: int


class GroupInfo(GroupSummary, frozen=True, kw_only=True):
    preset: str | None
    rules: Options
    stake: int
    turn_seconds: int
    bots: str
    loser_leaves: bool
    reactions: Sequence[str]
    season: SeasonInfo
    members: Sequence[Member]
    past_seasons: Sequence[PastSeasonInfo]


class GroupSeat(Named, frozen=True, kw_only=True, gc=False):
    bot: bool
    connected: bool
    left: bool
    stakes: int


class GroupTable(Struct, frozen=True, kw_only=True):
    code: str
    phase: PhaseName
    deal: int
    seats: Sequence[GroupSeat | None]
    waiting: Sequence[str]
    onlookers: int


class Activity(Struct, frozen=True, kw_only=True):
    here: Sequence[str]
    tables: Sequence[GroupTable]


class NightTableInfo(GroupTable, frozen=True, kw_only=True):
    open: bool


class NightInfo(Struct, frozen=True, kw_only=True):
    number: int
    phase: NightPhaseName
    at: int | None
    matches: int
    deals: int
    match: int
    next_at: float | None
    players: Sequence[str]
    table: str | None
    tables: Sequence[NightTableInfo]
    standings: Sequence[Placing]


class RaceLine(Struct, frozen=True, kw_only=True):
    id: str
    totals: Sequence[int]


class Race(Struct, frozen=True, kw_only=True):
    deals: Sequence[int]
    lines: Sequence[RaceLine]


class Rivalry(Struct, frozen=True):
    id: str
    name: str
    deals: int
    ahead: int
    behind: int
    margin: int


class GroupChanged(Struct, frozen=True, tag_field="type", tag="group"):
    group: GroupInfo


class ActivityChanged(Struct, frozen=True, tag_field="type", tag="activity"):
    activity: Activity


class NightChanged(Struct, frozen=True, tag_field="type", tag="night"):
    night: NightInfo | None
    now: float


GroupMessage = GroupChanged | ActivityChanged | NightChanged
