"""The HTTP replies that the server, the Python client and the browser must agree on."""

from collections.abc import Sequence

from msgspec import Struct

from pusoydos.protocol.values import KindName, Options


class GuestInfo(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    chips: int


class Welcome(GuestInfo, frozen=True, kw_only=True):
    token: str


class Seating(Struct, frozen=True, kw_only=True):
    code: str
    seat: int | None


class Standing(Struct, frozen=True, kw_only=True):
    name: str
    bot: str | None
    wins: int
    stakes: int
    own_stakes: int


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
