"""What a record holds, and how much of it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

from pusoydos.rules.cards import Card
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules

VERSION = 2
"""The latest. A record whose rules release 0.1 can play is still written as version 1."""
TITLE = "Pusoy Dos record"
MAX_DEALS = 1000
MAX_SIZE = 8_000_000
"""In bytes or characters: room for the most deals, even saved as UTF-16."""
MAX_LINE_LENGTH = 4000
MAX_LINES = 250_000
MAX_NAME_LENGTH = 200
MAX_STAKE = 10**9


class RecordError(ValueError):
    """A record that cannot be read. `line` counts from 1, and is None for the file as a whole."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


@dataclass(frozen=True)
class Record(Sequence[Deal]):
    """A sequence of deals, with what the record says about their match."""

    deals: tuple[Deal, ...]
    rules: Rules
    names: tuple[str, ...] | None = None
    stake: int | None = None
    date: datetime.date | None = None
    unknown: tuple[frozenset[Card], ...] = ()
    """By deal, the cards that its Hand lines do not give. Empty if every hand is written out."""

    def stand_ins(self, index: int) -> frozenset[Card]:
        """The cards of a deal that are made up, in place of unknown ones that nobody saw."""
        deal = self.deals[index]
        seen = (*deal.played, *(deal.exchange[2:] if deal.exchange else ()))
        return self.unknown[index].difference(seen) if self.unknown else frozenset()

    def known_seats(self, index: int) -> tuple[int, ...]:
        """The seats whose hands a deal gives; failing any, those whose hands its moves show."""
        for hidden in (self.unknown[index], self.stand_ins(index)) if self.unknown else ():
            hands = enumerate(self.deals[index].dealt)
            if seats := tuple(seat for seat, hand in hands if hidden.isdisjoint(hand)):
                return seats
        return () if self.unknown else tuple(range(self.rules.players))

    @overload
    def __getitem__(self, index: int) -> Deal: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Deal]: ...

    def __getitem__(self, index: int | slice) -> Deal | Sequence[Deal]:
        return self.deals[index]

    def __len__(self) -> int:
        return len(self.deals)


def default_name(seat: int) -> str:
    """Text for people counts players from 1, where code counts seats from 0."""
    return f"Player {seat + 1}"
