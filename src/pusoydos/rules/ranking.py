"""Which cards make a play, and how strong it is.

Cards are bit sets here. Bit `4 * rank + suit` is a card, with ranks and suits numbered from the
rule set's lowest, so a higher bit is a higher card.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product

from pusoydos.rules.cards import RANKS, Card
from pusoydos.rules.moves import Kind, Play

FIVE_CARD_KINDS = tuple(Kind)[3:8]
BOMB_KINDS = (Kind.FOUR_OF_A_KIND, Kind.STRAIGHT_FLUSH)
KIND_SPAN = 64
"""From four cards up, a strength is the kind's index times this, plus the place in the kind."""
RANK_BITS = 0b1111
SUIT_BITS = sum(1 << 4 * rank for rank in range(len(RANKS)))
TWOS = RANK_BITS << 4 * RANKS.index("2")

_PLAIN_RUNS = tuple(RANKS[low : low + 5] for low in range(8))
_A2345 = ("A", "2", "3", "4", "5")
RUNS: dict[str, tuple[tuple[str, ...], ...]] = {
    "ace_low": (_A2345, ("2", "3", "4", "5", "6"), *_PLAIN_RUNS),
    "two_high": (_A2345, ("2", "3", "4", "5", "6"), *_PLAIN_RUNS, RANKS[-5:]),
    "no_twos": _PLAIN_RUNS,
    "23456_high": (_A2345, *_PLAIN_RUNS, ("3", "4", "5", "6", "2")),
}
"""Each option's runs, low to high. A run's last rank is its top card."""


def bits(mask: int) -> list[int]:
    """The numbers of a set's cards, low to high."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


class Ranking:
    """The order of cards and plays under one choice of the options that bear on it."""

    def __init__(
        self, suits: str, straights: str, flushes: str, *, triples: bool, fours: bool, bombs: str
    ) -> None:
        self.sizes = (5, *[4] * fours, *[3] * triples, 2, 1)
        """How many cards a play may have, the most first."""
        self.bombs = bombs
        self.deck = tuple(Card(rank + suit) for rank in RANKS for suit in suits)
        self.runs = tuple(tuple(map(RANKS.index, run)) for run in RUNS[straights])
        self.run_masks = tuple(sum(1 << 4 * rank for rank in run) for run in self.runs)
        """Each run in the lowest suit."""
        self.top_run_rank = RUNS[straights][-1][-1]
        self.flushes_by_suit = flushes == "suit"
        self._bit = {card: 1 << number for number, card in enumerate(self.deck)}
        self._run_of = {frozenset(run): index for index, run in enumerate(self.runs)}

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(map(self._bit.__getitem__, cards))

    def cards(self, mask: int) -> tuple[Card, ...]:
        return tuple([self.deck[number] for number in bits(mask)])

    def play(self, mask: int) -> Play | None:
        """The play that exactly these cards make, if any."""
        return _play(self, mask)

    def sizes_against(self, to_beat: Play | None) -> tuple[int, ...]:
        """The sizes among which to look for an answer, or with None for a lead."""
        if to_beat is None:
            return self.sizes
        return (5, len(to_beat.cards)) if to_beat.yields_to_bomb else (len(to_beat.cards),)

    def plays(self, hand: int, sizes: tuple[int, ...] = ()) -> tuple[Play, ...]:
        """Every play in a hand: by size, then weakest first, then lowest cards first."""
        sizes = sizes or self.sizes
        masks = set(self._candidates(hand, sizes))
        found = [
            play for mask in masks if mask.bit_count() in sizes and (play := _play(self, mask))
        ]
        found.sort(key=lambda play: (len(play.cards), play.strength, play.mask))
        return tuple(found)

    def _candidates(self, hand: int, sizes: tuple[int, ...]) -> Iterator[int]:
        singles = [1 << number for number in bits(hand)]
        by_rank: list[list[int]] = [[] for _ in RANKS]
        for single in singles:
            by_rank[(single.bit_length() - 1) // 4].append(single)
        pairs, triples, fours = (
            [sum(cards) for rank in by_rank for cards in combinations(rank, size)]
            for size in (2, 3, 4)
        )
        yield from singles + pairs + triples
        if 4 in sizes:  # Two pairs of one rank are its four.
            yield from (low | high for low, high in combinations(pairs, 2) if not low & high)
        if 5 not in sizes:  # Half a deck holds thousands.
            return
        for group, rest in (*product(triples, pairs), *product(fours, singles)):
            if not group & rest:
                yield group | rest
        for run in self.runs:
            yield from map(sum, product(*[by_rank[rank] for rank in run]))
        for suit in range(4):
            yield from map(sum, combinations([s for s in singles if s & SUIT_BITS << suit], 5))

    def grade(self, numbers: list[int]) -> tuple[Kind, int, int] | None:
        """The kind, strength and top card of the cards with these ascending numbers."""
        if len(numbers) not in self.sizes:
            return None
        if len(numbers) == 4:
            return _grade_four(numbers)
        if len(numbers) == 5:
            if not (graded := self._grade_five(numbers)):
                return None
            kind, place, top = graded
            return kind, FIVE_CARD_KINDS.index(kind) * KIND_SPAN + place, top
        if numbers[0] // 4 != numbers[-1] // 4:
            return None
        top = numbers[-1]
        if len(numbers) == 3:
            return Kind.TRIPLE, top // 4, top
        return Kind.SINGLE if len(numbers) == 1 else Kind.PAIR, top, top

    def _grade_five(self, numbers: list[int]) -> tuple[Kind, int, int] | None:
        ranks = [number // 4 for number in numbers]
        distinct = frozenset(ranks)
        if len(distinct) == 2:
            rank = ranks[2]  # The middle card always belongs to the triple or the four.
            size = ranks.count(rank)
            top = numbers[ranks.index(rank) + size - 1]
            return Kind.FOUR_OF_A_KIND if size == 4 else Kind.FULL_HOUSE, rank, top
        suited = len({number % 4 for number in numbers}) == 1
        if (run := self._run_of.get(distinct)) is not None:
            top = numbers[ranks.index(self.runs[run][-1])]
            return Kind.STRAIGHT_FLUSH if suited else Kind.STRAIGHT, run * 4 + top % 4, top
        if suited:
            top = numbers[-1]
            place = top % 4 * len(RANKS) + top // 4 if self.flushes_by_suit else top
            return Kind.FLUSH, place, top
        return None


def _grade_four(numbers: list[int]) -> tuple[Kind, int, int] | None:
    first, second, third, fourth = (number // 4 for number in numbers)
    if first == fourth:
        return Kind.BARE_FOUR, KIND_SPAN + fourth, numbers[-1]
    return (Kind.TWO_PAIR, numbers[-1], numbers[-1]) if (first, third) == (second, fourth) else None


# Bounded across all rankings, since a server may meet thousands of them.
@lru_cache(maxsize=1 << 16)
def _play(ranking: Ranking, mask: int) -> Play | None:
    if not (graded := ranking.grade(bits(mask))):
        return None
    kind, strength, top = graded
    is_bomb = ranking.bombs != "none" and kind in BOMB_KINDS
    is_single_two = kind is Kind.SINGLE and mask & TWOS != 0
    yields = {"none": False, "twos": is_single_two, "any": mask.bit_count() < 5}[ranking.bombs]
    return Play(ranking.cards(mask), kind, strength, ranking.deck[top], mask, is_bomb, yields)


ranking_for = cache(Ranking)
