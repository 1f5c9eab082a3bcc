"""The cards that one seat holds, with the plays among them."""

from __future__ import annotations

from itertools import filterfalse

from pusoydos.rules.cards import Card
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules

HAND_SIZE = 13
MOST_DEALT = 18
"""Seventeen and the spare card. The winner holds one more during an exchange."""


def most_dealt(rules: Rules) -> int:
    """The largest hand to start from. Release 0.1's records and actions hold 13 cards."""
    return HAND_SIZE if rules.is_released else MOST_DEALT


class Hand:
    """A hand lists its plays once, when first asked; later hands filter that list."""

    __slots__ = ("_plays", "cards", "mask", "rules")

    def __init__(self, rules: Rules, mask: int, cards: tuple[Card, ...] = ()) -> None:
        self.rules = rules
        self.mask = mask
        self.cards = cards or rules.ranking.cards(mask)
        self._plays: tuple[Play, ...] | None = None

    @property
    def plays(self) -> tuple[Play, ...]:
        if self._plays is None:
            self._plays = self.rules.ranking.plays(self.mask)
        return self._plays

    def without(self, move: Move) -> Hand:
        mask, cards = move.mask, tuple(filterfalse(move.cards.__contains__, self.cards))
        rest = Hand(self.rules, self.mask & ~mask, cards)
        if self._plays is not None:
            rest._plays = tuple([play for play in self._plays if not play.mask & mask])
        return rest

    def __reduce__(self) -> tuple[type[Hand], tuple[Rules, int]]:
        return Hand, (self.rules, self.mask)
