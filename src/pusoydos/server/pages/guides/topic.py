"""One subject of a guide, and the words that every subject is written with."""

import re
from dataclasses import dataclass

from pusoydos import Card, Rules
from pusoydos.server.pages.guides.examples import Example, Illustrator

# The selector after each symbol keeps phones from drawing it as an emoji.
SYMBOLS = {suit: f"{symbol}\ufe0e" for suit, symbol in zip("CDHS", "♣♦♥♠", strict=True)}
# A word joiner after each of these keeps 10-J-Q-K-A on one line.
_INSIDE_A_RUN = re.compile(r"(?<=[\dJQKA])-(?=[\dJQKA])")


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    """For a topic that an option decides, the option's name."""
    title: str
    text: tuple[str, ...]
    """Paragraphs. In a topic of the rules, the first stands alone as a summary."""
    examples: tuple[Example, ...] = ()
    ours: str = ""
    off: bool = False
    """Whether it is about a house rule that is not in play. Its pictures show that rule."""


def card_text(card: Card) -> str:
    return card.rank + SYMBOLS[card.suit]


def as_text(value: object) -> str:
    """An option's value as it is written in a translation key or a query."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting(rules: Rules, option: str) -> str:
    return as_text(getattr(rules, option))


def summary(draw: Illustrator, option: str) -> str:
    """What the option's value means, in a sentence that stands alone."""
    rules = draw.rules
    key = f"rules.{option}.{setting(rules, option)}.text"
    return draw.t(key, card=card_text(rules.deck[0]), size=rules.hand_size)


def option_topic(draw: Illustrator, option: str, text: list[str], *examples: Example) -> Topic:
    paragraphs = tuple(_INSIDE_A_RUN.sub("-\u2060", paragraph) for paragraph in text)
    return Topic(option, draw.t(f"rules.{option}.title"), paragraphs, examples)
