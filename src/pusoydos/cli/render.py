"""Cards, names and scores as Rich text. Nothing that a user wrote is ever read as markup."""

import io
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from pusoydos.record.model import default_name
from pusoydos.record.names import visible
from pusoydos.record.writing import signed
from pusoydos.rules.cards import Card
from pusoydos.rules.layout import laid_out, play_name
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Four colours, as the suit decides ties; clubs and spades show on dark and light backgrounds alike.
_COLOURS = {"C": "green", "D": "bright_blue", "H": "bright_red", "S": "default"}


def console(*, stderr: bool = False) -> Console:
    """A console that prints strings as they are, and survives an encoding that lacks a letter."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def suit(letter: str) -> str:
    """The suit's symbol, or its letter where the output cannot hold symbols."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return SYMBOLS[letter] if encoding.lower().startswith("utf") else letter


def ink(card: Card) -> str:
    return f"bold {_COLOURS[card.suit]}"


def cards(held: Iterable[Card]) -> Text:
    return Text(" ").join(Text(card.rank + suit(card.suit), ink(card)) for card in held)


def laid(made: Move) -> Text:
    """A play's cards as they are put on the table, or a pass."""
    return cards(laid_out(made)) if isinstance(made, Play) else Text("pass", "dim")


def kind(play: Play, rules: Rules) -> str:
    return play_name(rules.ranking, play).replace("_", " ")


def move(made: Move, rules: Rules) -> Text:
    """The same as `laid`, with the name of a five-card hand."""
    named = f"  {kind(made, rules)}" if isinstance(made, Play) and len(made.cards) == 5 else ""
    return Text.assemble(laid(made), (named, "dim"))


def name(text: str, seat: int = 0, style: str = "") -> Text:
    """A person's name, made harmless and cut to fit a column. An empty one gets the seat's."""
    shown = Text(visible(text).strip() or default_name(seat), style)
    shown.truncate(40, overflow="ellipsis")
    return shown


def stakes(amount: int) -> Text:
    return Text(signed(amount), "green" if amount > 0 else "red" if amount < 0 else "dim")
