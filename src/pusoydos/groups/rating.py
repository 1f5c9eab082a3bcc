"""Ratings at quick tables, by the formula of the mahjong site Tenhou."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

START = 1500
SETTLING_DEALS = 400
SETTLED_PACE = 0.2
POINTS_A_STAKE = 10
GAP_A_POINT = 40
BOTS: Mapping[str, int] = {"easy": 1300, "medium": 1500, "hard": 1700, "master": 1900}
"""They never move, and so anchor the scale. docs/playing.md works them out from the arena."""


class Rating(NamedTuple):
    points: float = START
    deals: int = 0


def pace(deals: int) -> float:
    """From 1 down to `SETTLED_PACE`, so that a newcomer finds their level quickly."""
    return 1 - (1 - SETTLED_PACE) * min(deals, SETTLING_DEALS) / SETTLING_DEALS


def after_deal(own: Rating, stakes: int, table: Sequence[float]) -> Rating:
    """`table` is every seat's points before the deal, the player's own among them."""
    gain = POINTS_A_STAKE * stakes + (fmean(table) - own.points) / GAP_A_POINT
    return Rating(own.points + pace(own.deals) * gain, own.deals + 1)
