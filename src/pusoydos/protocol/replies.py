"""The HTTP replies that the server, the Python client and the browser must agree on."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from pusoydos.protocol.values import KindName, Options, Outcome


class GuestInfo(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    chips: int
    rating: int | None = None
    preferences: Mapping[str, Any] = {}
    face: str | UnsetType = UNSET


class Welcome(GuestInfo, frozen=True, kw_only=True):
    token: str


class Preview(Struct, frozen=True, kw_only=True):
    """Whom a link or a recovery phrase would sign in."""

    id: str
    name: str
    chips: int
    keep: bool


class DeviceInfo(Struct, frozen=True, kw_only=True):
    id: str
    browser: str
    system: str
    signed_in_at: int | None
    seen_at: int | None
    current: bool


class DeviceList(Struct, frozen=True, kw_only=True):
    devices: Sequence[DeviceInfo]
    phrase_made_at: int | None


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
    you: bool


class Standing(Struct, frozen=True, kw_only=True):
    name: str
    bot: str | None
    wins: int
    stakes: int
    own_stakes: int
    holders: Sequence[Holder] = ()
    face: str | UnsetType = UNSET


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
