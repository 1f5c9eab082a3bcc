"""The HTTP replies that the server, the Python client and the browser must agree on."""

from collections.abc import Sequence

from msgspec import Struct

from pusoydos.protocol.values import KindName, Options, Outcome


class GuestInfo(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    chips: int


class Welcome(GuestInfo, frozen=True, kw_only=True):
    token: str


class Seating(Struct, frozen=True, kw_only=True):
    code: str
    seat: int


class QueuePlace(Struct, frozen=True, kw_only=True):
    position: int | None
    seat: int | None


class Offer(Struct, frozen=True, kw_only=True):
    code: str | None
    playing: int


class Holder(Struct, frozen=True, kw_only=True):
    name: str
    bot: str | None
    first_deal: int
    last_deal: int
    chips: int


class Standing(Struct, frozen=True, kw_only=True):
    name: str
    bot: str | None
    wins: int
    stakes: int
    own_stakes: int
    holders: Sequence[Holder] = ()


class MatchInfo(Struct, frozen=True, kw_only=True):
    id: str
    code: str
    kind: KindName
    started_at: int
    preset: str | None
    rules: Options
    stake: int
    for_chips: bool
    deals: int
    winner: int | None
    seat: int | None
    seats: Sequence[Standing]
    outcome: Outcome | None = None
    chips: int = 0
