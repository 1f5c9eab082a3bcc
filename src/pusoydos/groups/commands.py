"""Everything that can happen to a group."""

from collections.abc import Sequence

from msgspec import Struct

from pusoydos.groups.night import Reports
from pusoydos.protocol import Configure
from pusoydos.tables.reports import DealReport


class Join(Struct, frozen=True):
    guest: str
    name: str
    is_program: bool = False
    code: str | None = None
    """The link by which they came, in case it is replaced just now."""


class Rename(Struct, frozen=True):
    guest: str
    name: str


class Forget(Struct, frozen=True):
    """The guest is being deleted."""

    guest: str


class Count(Struct, frozen=True):
    deals: Sequence[DealReport]


class Tick(Struct, frozen=True):
    """Time has passed, or the tables have changed."""

    reports: Reports
    up_since: float = 0.0


class Close(Struct, frozen=True):
    """The site's host closes the group."""


class ByMember(Struct, frozen=True):
    guest: str


class Visit(ByMember, frozen=True):
    pass


class Leave(ByMember, frozen=True):
    pass


class CheckIn(ByMember, frozen=True):
    pass


class ByLeader(Struct, frozen=True):
    guest: str


class CheckOut(Struct, frozen=True):
    """A member takes themselves off the night, or a leader takes anyone."""

    guest: str
    player: str


class Edit(ByLeader, frozen=True):
    """None leaves a part as it is."""

    name: str | None = None
    reactions: Sequence[str] | None = None
    settings: Configure | None = None


class ReplaceLink(ByLeader, frozen=True):
    pass


class Remove(ByLeader, frozen=True):
    member: str


class Readmit(ByLeader, frozen=True):
    member: str


class Appoint(ByLeader, frozen=True):
    member: str
    leader: bool


class PassStanding(ByLeader, frozen=True):
    old: str
    new: str


class EndSeason(ByLeader, frozen=True):
    pass


class PlanNight(ByLeader, frozen=True):
    matches: int
    deals: int
    at: float | None = None


class StartNight(ByLeader, frozen=True):
    pass


class SkipBreak(ByLeader, frozen=True):
    pass


class EndNight(ByLeader, frozen=True):
    pass


MemberCommand = Visit | Leave | CheckIn
NightCommand = PlanNight | StartNight | SkipBreak | EndNight
LeaderCommand = (
    Edit | ReplaceLink | Remove | Readmit | Appoint | PassStanding | EndSeason | NightCommand
)
Command = Join | Rename | Forget | Count | Tick | Close | CheckOut | MemberCommand | LeaderCommand
