"""What a player types: a command, cards, or just their ranks."""

import re
from collections import Counter

from pusoydos.rules.cards import Card, parse_cards, words
from pusoydos.rules.view import View

_COMMANDS = {
    "p": "pass",
    "pass": "pass",
    "h": "hint",
    "hint": "hint",
    "m": "moves",
    "moves": "moves",
    "s": "sort",
    "sort": "sort",
    "r": "rules",
    "rules": "rules",
    "?": "help",
    "help": "help",
    # No "q": that is a queen.
    "quit": "quit",
    "exit": "quit",
}
_RANK = re.compile("10|[2-9TJQKA]")


def command(text: str) -> str | None:
    return _COMMANDS.get(text.strip().lower())


def typed_cards(text: str, view: View) -> tuple[Card, ...]:
    """The cards meant by `8c 8h`, or by `88`: the weakest legal play of those ranks."""
    squeezed = "".join(words(text))
    found = _RANK.findall(squeezed)
    if not found or "".join(found) != squeezed:
        return parse_cards(text)
    ranks = Counter(rank.replace("T", "10") for rank in found)
    for move in (*view.legal_moves(), *view.plays):
        if Counter(card.rank for card in move.cards) == ranks:
            return move.cards
    cards: list[Card] = []
    for rank, count in ranks.items():
        held = [card for card in view.hand if card.rank == rank]
        if len(held) < count:
            raise ValueError(f"you hold {f'only {len(held)} of rank' if held else 'no'} {rank}")
        cards += held[:count]
    return tuple(cards)
