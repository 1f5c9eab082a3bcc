"""Places and stakes at the end of a deal."""

from typing import NamedTuple

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.options import Rules
from pusoydos.rules.ranking import TWOS

DOUBLED_FROM = 10


class Debt(NamedTuple):
    """What one seat pays the winner, step by step."""

    base: int
    """The cards left under `scoring="cards"`; otherwise 1."""
    big_hand: int
    """What so many cards left multiply it by: 1, 2 or 3."""
    twos_finish: int
    """How many times it is doubled for twos in the winner's last play."""
    twos_left: int
    """How many times it is doubled for twos still held."""

    @property
    def stakes(self) -> int:
        return self.base * self.big_hand << self.twos_finish + self.twos_left


def places(counts: tuple[int, ...], out: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        1 + (out.index(seat) if seat in out else sum(other < count for other in counts))
        for seat, count in enumerate(counts)
    )


def _big_hand(count: int, hand_size: int) -> int:
    return 3 if count >= hand_size else 2 if count >= DOUBLED_FROM else 1


def card_penalty(count: int, hand_size: int = HAND_SIZE) -> int:
    """What a hand of this many cards pays under `scoring="cards"`, before any twos."""
    return count * _big_hand(count, hand_size)


def finishing_doubles(rules: Rules, cards: int) -> int:
    """How many times going out on these cards, a bit set, doubles every payment."""
    return (cards & TWOS).bit_count() if rules.twos_finish else 0


def debt(rules: Rules, count: int, last_play: int, held: int) -> Debt:
    """The debt of a seat left with this many cards, given two bit sets in which twos count."""
    by_cards = rules.scoring == "cards"
    return Debt(
        base=count if by_cards else 1,
        big_hand=_big_hand(count, rules.hand_size) if by_cards else 1,
        twos_finish=finishing_doubles(rules, last_play),
        twos_left=(held & TWOS).bit_count() if rules.twos_left else 0,
    )


def scores_by_debts(debts: tuple[Debt | None, ...]) -> tuple[int, ...]:
    won = sum(owed.stakes for owed in debts if owed)
    return tuple(-owed.stakes if owed else won for owed in debts)


def scores_by_places(placed: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sum((own < other) - (own > other) for other in placed) for own in placed)
