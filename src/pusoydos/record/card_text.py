"""Cards as they are remembered: some without a suit, and some not at all."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from pusoydos.rules.cards import RANKS, Card, parse_cards, words
from pusoydos.rules.ranking import RANK_BITS, Ranking, bits

_PIECE = re.compile(r"(10|[2-9TJQKA])([CDHS?]?)|\?")
_SO_MANY = re.compile(r"(?:^| |\+|,)(?:and )?(\d{1,2}) (?:more|unknown|(?:more |unknown )?cards?)$")


class Remembered(NamedTuple):
    cards: tuple[Card, ...]
    ranks: tuple[str, ...] = ()
    """Of the cards whose suit is left out."""
    unknown: int = 0
    open_ended: bool = False
    """It has one `?`, which may stand for one card or for all the rest."""

    @property
    def size(self) -> int:
        return len(self.cards) + len(self.ranks) + self.unknown

    def readings(self, ranking: Ranking, pool: int) -> Iterator[int]:
        """The named cards as a bit set, with each way to take the missing suits from the pool."""
        named = ranking.mask(self.cards)
        ways = [
            combinations(bits(pool & ~named & RANK_BITS << 4 * RANKS.index(rank)), count)
            for rank, count in Counter(self.ranks).items()
        ]
        for choice in product(*ways):
            yield named + sum(1 << card for cards in choice for card in cards)


def read_cards(text: str) -> Remembered:
    """Read `3d 9 k? ? ?`, or `3d and 7 cards`."""
    counted = _SO_MANY.search(text)
    whole, ranks, marks = [], [], 0
    for word in words(text[: counted.start()].rstrip(" +") if counted else text):
        pieces = list(_PIECE.finditer(word))
        if sum(len(piece[0]) for piece in pieces) < len(word):
            whole.append(word)  # Suit first, or no card at all.
            continue
        for piece in pieces:
            if not piece[1]:
                marks += 1
            elif piece[2] in ("", "?"):
                ranks.append(piece[1].replace("T", "10"))
            else:
                whole.append(piece[0])
    unknown = marks + (int(counted[1]) if counted else 0)
    return Remembered(parse_cards(whole), tuple(ranks), unknown, marks == 1 and not counted)
