"""A group as a value."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from pusoydos.groups.night import DAY, Night
from pusoydos.groups.standings import Season
from pusoydos.protocol import Refused
from pusoydos.rules.options import Rules
from pusoydos.tables import names
from pusoydos.tables.settings import Settings

CODE_LENGTH = 10
"""A group's link is for good, so it is harder to guess than a table's: 48 bits."""
MAX_NAME_LENGTH = 40
MAX_MEMBERS = 200
MAX_FORMER_MEMBERS = 200
MAX_GROUPS_A_GUEST = 20
MAX_TABLES = 50
MAX_REACTIONS = 8
MAX_REACTION_LENGTH = 24
MAX_PAST_SEASONS = 100
IDLE_SECONDS = 400 * DAY
"""How long a group is kept after anything last happened in it."""


class Role(IntEnum):
    REMOVED = 0
    LEFT = 1
    MEMBER = 2
    LEADER = 3


class Person(Struct, frozen=True, array_like=True, gc=False):
    """A member, or someone who was one. Nothing else in a group holds a guest's name."""

    name: str
    namesake: int
    is_program: bool
    role: Role
    since: int
    """When they joined, or stopped being a member."""
    seen_at: int

    @property
    def label(self) -> str:
        return names.label(self.name, self.namesake)

    @property
    def is_member(self) -> bool:
        return self.role >= Role.MEMBER


class PastSeason(Struct, frozen=True):
    number: int
    started_at: float
    ended_at: float
    deals: int
    champions: tuple[str, ...]
    stakes: int


class HouseRules(Struct, frozen=True):
    options: Mapping[str, Any] = field(default_factory=lambda: Rules().written_options)
    """Written out, so that a rule from a later release is kept, and only playing is refused."""
    stake: int = 0
    turn_seconds: int = 30
    bots: str = "medium"
    loser_leaves: bool = False

    @classmethod
    def of(cls, settings: Settings) -> HouseRules:
        rules, stake, seconds = settings.rules, settings.stake, settings.turn_seconds
        return cls(rules.written_options, stake, seconds, settings.bots, settings.loser_leaves)

    def settings(self) -> Settings:
        try:
            rules = Rules.from_options(self.options)
        except ValueError:
            message = "this group uses a rule that the server's version cannot play"
            raise Refused("unknown_rule", message) from None
        return Settings(rules, self.stake, self.turn_seconds, self.bots, self.loser_leaves)


class Group(Struct, frozen=True):
    """It is stored as it stands: a field may be added with a default, but never renamed."""

    id: str
    code: str
    name: str
    season: Season
    changed_at: float
    version: int = 0
    people: Mapping[str, Person] = {}
    """By guest, in the order in which they first joined. A group with nobody has closed."""
    house_rules: HouseRules = HouseRules()
    reactions: tuple[str, ...] = ()
    past_seasons: tuple[PastSeason, ...] = ()
    night: Night | None = None
    """The coming night, the one being played, or the last."""
    nights: int = 0

    @property
    def is_closed(self) -> bool:
        return not self.people

    @property
    def members(self) -> list[str]:
        return [guest for guest, person in self.people.items() if person.role >= Role.MEMBER]

    def role_of(self, guest: str) -> Role:
        """A stranger is as one who has left."""
        return person.role if (person := self.people.get(guest)) else Role.LEFT

    def has_member(self, guest: str) -> bool:
        return self.role_of(guest) >= Role.MEMBER

    def check_member(self, guest: str) -> None:
        if self.is_closed:
            raise no_such_group()
        if self.role_of(guest) is Role.REMOVED:
            raise Refused("removed", "a leader has removed you from this group", name=self.name)
        if not self.has_member(guest):
            raise Refused("not_member", "only members can see or do that", name=self.name)

    def check_leader(self, guest: str) -> None:
        self.check_member(guest)
        if self.role_of(guest) is not Role.LEADER:
            raise Refused("not_leader", "only a leader of the group can do that")

    def changing(self, guest: str, **changes: Any) -> Group:
        return replace(self, people={**self.people, guest: replace(self.people[guest], **changes)})

    def the_night(self) -> Night:
        if self.night is None:
            raise Refused("no_such_night", "this group has no game night")
        return self.night


def no_such_group() -> Refused:
    return Refused("no_such_group", "no group has that code: its link may have been replaced")
