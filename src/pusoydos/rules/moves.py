"""What a player can do on their turn: make a play, or pass."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Final

from pusoydos.rules.cards import Card, Cards, parse_cards, spell, words


class Kind(StrEnum):
    """The kinds of play. Those of one size stand low to high."""

    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    TWO_PAIR = "two_pair"
    BARE_FOUR = "bare_four"


@dataclass(frozen=True, slots=True, repr=False)
class Play:
    """A combination as one rule set ranks it. `Rules.classify` makes one."""

    cards: tuple[Card, ...]
    kind: Kind
    strength: int
    """Higher beats lower, among plays of one size under one rule set."""
    top: Card = field(compare=False)
    """The card that decides comparisons: the 5 of A2345, the best of a full house's triple."""
    mask: int = field(compare=False)
    """The cards as a bit set: bit 0 is the rule set's lowest card, bit 51 its highest."""
    is_bomb: bool = field(default=False, compare=False)
    """Whether it also answers smaller plays: those that yield to a bomb."""
    yields_to_bomb: bool = field(default=False, compare=False)

    def beats(self, other: Play) -> bool:
        """Whether this answers that. Nothing else in this engine decides it."""
        if len(self.cards) == len(other.cards):
            return self.strength > other.strength
        return self.is_bomb and other.yields_to_bomb

    def __str__(self) -> str:
        return spell(self.cards)

    def __repr__(self) -> str:
        return f"<{self.kind.value} {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Pass:
    """The move that plays no cards. `PASS` is the only one."""

    cards: ClassVar[tuple[Card, ...]] = ()
    mask: ClassVar[int] = 0

    def __reduce__(self) -> str:
        return "PASS"

    def __str__(self) -> str:
        return "pass"

    def __repr__(self) -> str:
        return "<pass>"


PASS: Final = Pass()
Move = Play | Pass
MoveLike = Move | Cards


def named_cards(move: MoveLike) -> tuple[Card, ...]:
    """The cards that a move, or its text, names. A pass names none."""
    if isinstance(move, (Play, Pass)):
        return move.cards
    if isinstance(move, str) and words(move) == ["PASS"]:
        return ()
    return parse_cards(move)
