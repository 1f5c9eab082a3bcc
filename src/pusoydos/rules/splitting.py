"""Splitting a hand into plays: exactly, or at a glance."""

from collections.abc import Iterable, Sequence

from pusoydos.rules.moves import Play
from pusoydos.rules.options import Rules
from pusoydos.rules.ranking import RANK_BITS, SUIT_BITS, TWOS, bits

Split = tuple[Play, ...]

MAX_FIVES = 48
"""Five-card hands tried at a glance. One long suit holds hundreds that differ only in filler."""


class Splitter:
    """Splits any part of one hand, using only the given plays."""

    def __init__(self, plays: Iterable[Play]) -> None:
        self._by_lowest_card: dict[int, list[Play]] = {}
        for play in plays:
            self._by_lowest_card.setdefault(play.mask & -play.mask, []).append(play)
        self._known: dict[int, Split | None] = {0: ()}

    def fewest(self, cards: int) -> Split | None:
        """The fewest plays of exactly these cards; of equals, those with the highest singles."""
        if cards not in self._known:
            splits = [
                (play, *rest)
                for play in self._by_lowest_card.get(cards & -cards, ())
                if not play.mask & ~cards and (rest := self.fewest(cards ^ play.mask)) is not None
            ]
            self._known[cards] = min(splits, key=_cost, default=None)
        return self._known[cards]


def _cost(split: Split) -> tuple[int, int]:
    return len(split), -sum(play.mask for play in split if len(play.cards) == 1)


def split_at_a_glance(rules: Rules, hand: int, plays: Sequence[Play]) -> set[int]:
    """As a person sorts a hand: up to two five-card hands, and the rest grouped by rank.

    Twos win tricks alone, so they count for nothing, and a bomb is worth a loose card more.
    The groups are bit sets, not always plays.
    """
    bombs = [play.mask for play in plays if play.is_bomb][:MAX_FIVES]
    fives = [play.mask for play in plays if len(play.cards) == 5]
    fives = fives[:: len(fives) // MAX_FIVES + 1] + bombs
    options = [(0, 0), *[(five, 0) for five in fives]]
    options += [(a, b) for index, a in enumerate(fives) for b in fives[:index] if not a & b]

    def cost(option: tuple[int, int]) -> tuple[int, int]:
        first, second = option
        rest = hand ^ first ^ second
        to_go = bool(first) + bool(second) + _ranks(rest & ~TWOS).bit_count()
        if bombs:
            to_go -= 2 * ((first in bombs) + (second in bombs))
        if not rules.triples:
            to_go += sum(group.bit_count() > 2 for group in _by_rank(rest & ~TWOS))
        return to_go, -rest

    first, second = min(options, key=cost)
    groups = {first, second}
    for group in _by_rank(hand ^ first ^ second):
        odd_one = group & -group if group.bit_count() == 3 and not rules.triples else 0
        groups |= {odd_one, group ^ odd_one}
    return groups - {0}


def _by_rank(cards: int) -> list[int]:
    return [cards & RANK_BITS << rank for rank in bits(_ranks(cards))]


def _ranks(cards: int) -> int:
    """One bit for each rank among the cards, at the place of that rank's lowest suit."""
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT_BITS
