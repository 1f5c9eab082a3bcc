"""The 52 cards, and reading them as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NoReturn

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
SUITS = "CDHS"
MAX_TEXT_LENGTH = 1000


class Card:
    """One card, such as `Card("10S")`. It has no order of its own: `Rules.sort` orders it."""

    __slots__ = ("_text", "rank", "suit")
    rank: str
    suit: str
    _text: str

    def __new__(cls, text: str) -> Card:
        cards = parse_cards(text)
        if len(cards) != 1:
            raise ValueError(f"{text!r} is not one card")
        return cards[0]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self._text,)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Card({self._text!r})"


Cards = str | Card | Iterable[Card | str]


def _mint(rank: str, suit: str) -> Card:
    # Each card exists once, so comparing and hashing go by identity, at C speed.
    card = object.__new__(Card)
    for name, value in (("rank", rank), ("suit", suit), ("_text", rank + suit)):
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_mint(rank, suit) for rank in RANKS for suit in SUITS)
_BY_TEXT = {str(card): card for card in DECK}

# Both styles of suit symbol; then the emoji and text selectors and a byte-order mark, dropped.
_PLAIN = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0f\ufe0e\ufeff")
_BETWEEN = re.compile(r"[\s,\-\u2010-\u2015\u200b]+")
_RANK, _SUIT = "(?P<rank>10|[2-9TJQKA])", "(?P<suit>[CDHS])"
_SPELLINGS = (re.compile(_RANK + _SUIT), re.compile(_SUIT + _RANK))


def plain_suits(text: str) -> str:
    """Upper-case the text and spell its suit symbols as letters."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).upper()


def words(text: str) -> list[str]:
    """Split typed text into plainly spelled words."""
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"cards are limited to {MAX_TEXT_LENGTH} characters of text")
    return [word for word in _BETWEEN.split(plain_suits(text)) if word]


def _read_word(word: str) -> list[Card]:
    for spelling in _SPELLINGS:
        found = list(spelling.finditer(word))
        if sum(len(match[0]) for match in found) == len(word):
            return [_BY_TEXT[m["rank"].replace("T", "10") + m["suit"]] for m in found]
    raise ValueError(f"{word[:20]!r} is not a card: write a rank and a suit, such as 3D or 10S")


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read cards in the order given. An unreadable or repeated card raises `ValueError`."""
    found: list[Card] = []
    for item in cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]:
        if isinstance(item, Card):
            found.append(item)
        elif not isinstance(item, str):
            raise ValueError(f"{item!r:.40} is not a card")
        elif item in _BY_TEXT:
            found.append(_BY_TEXT[item])
        elif named := words(item):
            found += [card for word in named for card in _read_word(word)]
        elif item is not cards:  # Or ["-"] would be a pass.
            raise ValueError(f"{item!r:.40} is not a card")
        if len(found) > len(DECK):
            break
    if len(set(found)) < len(found):
        repeated = next(card for index, card in enumerate(found) if card in found[:index])
        raise ValueError(f"{repeated} is named twice")
    return tuple(found)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
