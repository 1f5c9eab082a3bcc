"""A practice match as a device played it and reports it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pusoydos.rules.cards import DECK

MOST_DEALS = 200

_Cards = Annotated[list[str], Meta(max_length=len(DECK))]


class DeviceDeal(Struct, frozen=True):
    hands: list[_Cards]
    moves: list[_Cards]


class DeviceMatch(Struct, frozen=True, kw_only=True):
    format: Literal[1]
    id: Annotated[str, Meta(pattern=r"\A[a-z0-9]{16}\Z")]
    preset: str | None = None
    options: dict[str, Any] | None = None
    bots: str | None = None
    names: list[str | None] = []
    began: float
    deals: Annotated[list[DeviceDeal], Meta(min_length=1)]
    left: bool = False
    """The player has given it up before its end."""
