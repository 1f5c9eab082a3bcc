"""The HTTP replies about how a guest is getting on: daily deals, rating, puzzles and mistakes."""

from collections.abc import Sequence

from msgspec import Struct

from pusoydos.protocol.values import Entry


class DailyDeal(Struct, frozen=True, kw_only=True):
    stakes: int
    par: int | None
    others: int
    average: float | None


class DailyMember(Struct, frozen=True, kw_only=True):
    name: str
    stakes: int
    match: str
    you: bool


class DailyGroup(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    members: Sequence[DailyMember]


class Daily(Struct, frozen=True, kw_only=True):
    date: str
    today: bool
    streak: int
    of: int
    deals: Sequence[DailyDeal]
    begun: bool
    table: str | None
    match: str | None = None
    par_coming: bool = False
    percentile: int | None = None
    players: int | None = None
    par_match: str | None = None
    groups: Sequence[DailyGroup] = ()


class Today(Struct, frozen=True, kw_only=True):
    date: str
    streak: int
    deals: int
    of: int
    puzzle_solved: bool


class RatedDeal(Struct, frozen=True, kw_only=True):
    match: str
    deal: int
    at: int
    rating: int
    change: int


class RatingHistory(Struct, frozen=True, kw_only=True):
    rating: int
    deals: int
    latest: Sequence[RatedDeal]
    bots: dict[str, int]


class OwnMistake(Struct, frozen=True):
    match: str
    deal: int
    index: int
    at: int
    played: Entry
    loss: float


class Habit(Struct, frozen=True):
    kind: str
    count: int
    latest: Sequence[OwnMistake]


class DealOfMatch(Struct, frozen=True):
    match: str
    deal: int


class Progress(Struct, frozen=True, kw_only=True):
    streak: int
    puzzles: int
    ladder: Sequence[str]
    reviewed: int
    habits: Sequence[Habit]
    unreviewed: Sequence[DealOfMatch]
