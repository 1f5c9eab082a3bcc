"""All that differs between kinds of table. The server never compares a kind's name."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from pusoydos.protocol import TableKind


class Starts(Enum):
    AT_ONCE = auto()
    WHEN_FULL = auto()
    """Or with bots in the empty seats, after a countdown."""
    BY_HOST = auto()
    WHEN_PRESENT = auto()
    """When its players have connected, or with bots covering for the missing, after a countdown."""


class Chips(Enum):
    NEVER = auto()
    AMONG_PEOPLE = auto()
    """Only if there is a stake, the match starts with no bot, and every seat is staked."""
    ALWAYS = auto()
    """The house stands behind its bots, and so chooses their levels."""


class Traits(Struct, frozen=True, kw_only=True):
    starts: Starts
    chips: Chips
    turn_seconds: int = 30
    among_strangers: bool = False
    """The site seats whoever asks for the same settings, and nobody waits for an absent player."""
    has_queue: bool = False
    """Onlookers may wait for a seat."""
    allows_help: bool = False
    """Hints and take-backs."""
    disposable: bool = False
    """It gives way, if nobody is connected, when its guest holds too many seats."""
    in_group: bool = False
    """It is opened through a group, and only for its members."""
    seated_by_site: bool = False
    """Each seat is kept for one guest, through one match that no tie makes longer."""
    once_a_day: bool = False
    """One guest's only try at a day's deals. It waits for them, and they cannot give it up."""
    rated: bool = False
    """Each deal moves the rating of every guest for whom it counts."""


KINDS: Mapping[TableKind, Traits] = {
    "quick": Traits(
        starts=Starts.WHEN_FULL,
        chips=Chips.ALWAYS,
        among_strangers=True,
        has_queue=True,
        rated=True,
    ),
    "private": Traits(starts=Starts.BY_HOST, chips=Chips.AMONG_PEOPLE, has_queue=True),
    "practice": Traits(
        starts=Starts.AT_ONCE, chips=Chips.NEVER, turn_seconds=0, allows_help=True, disposable=True
    ),
    "group": Traits(starts=Starts.BY_HOST, chips=Chips.AMONG_PEOPLE, has_queue=True, in_group=True),
    "night": Traits(
        starts=Starts.WHEN_PRESENT, chips=Chips.NEVER, in_group=True, seated_by_site=True
    ),
    "daily": Traits(
        starts=Starts.AT_ONCE,
        chips=Chips.NEVER,
        turn_seconds=0,
        seated_by_site=True,
        once_a_day=True,
    ),
}
