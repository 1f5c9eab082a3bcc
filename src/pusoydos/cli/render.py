"""Cards, names and scores as Rich text. Nothing that a user wrote is ever read as markup."""

import io
import sys
from collections.abc import Container, Iterable, Sequence

from rich.console import Console
from rich.text import Text

from pusoydos.record.model import default_name
from pusoydos.record.names import visible
from pusoydos.record.writing import signed
from pusoydos.rules.cards import Card
from pusoydos.rules.layout import laid_out, play_name
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules
from pusoydos.rules.position import Exchange
from pusoydos.rules.scoring import Debt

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
    text = Text()
    for card in held:
        text.append(" " if text else "").append(card.rank + suit(card.suit), ink(card))
    return text


def known_cards(held: Sequence[Card], made_up: Container[Card]) -> Text:
    """A hand, with `?` for each card that only stands in for an unknown one."""
    known = [card for card in held if card not in made_up]
    marks = [Text("?", "dim")] * (len(held) - len(known))
    return Text(" ").join([cards(known), *marks] if known else marks)


def laid(made: Move) -> Text:
    """A play's cards as they are put on the table, or a pass."""
    return cards(laid_out(made)) if isinstance(made, Play) else Text("pass", "dim")


def kind(play: Play, rules: Rules) -> str:
    return play_name(rules.ranking, play).replace("_", " ")


def move(made: Move, rules: Rules) -> Text:
    """The same as `laid`, with the name of a play of four cards or five."""
    named = f"  {kind(made, rules)}" if isinstance(made, Play) and len(made.cards) > 3 else ""
    return Text.assemble(laid(made), (named, "dim"))


def name(text: str, seat: int = 0, style: str = "") -> Text:
    """A person's name, made harmless and cut to fit a column. An empty one gets the seat's."""
    shown = Text(visible(text).strip() or default_name(seat), style)
    shown.truncate(40, overflow="ellipsis")
    return shown


def gifts(exchange: Exchange, names: Sequence[Text]) -> list[Text]:
    """A line for each card that has changed hands so far."""
    loser, winner, given, returned = exchange
    ways = ((loser, winner, given), (winner, loser, returned))
    return [
        Text.assemble(names[giver], " gave ", cards([card]), " to ", names[taker])
        for giver, taker, card in ways
        if card
    ]


def doublings(debt: Debt | None) -> str:
    """How twos multiplied a payment; nothing if none did."""
    if not debt or not (debt.twos_finish or debt.twos_left):
        return ""
    steps = {
        "a big hand": debt.big_hand,
        "going out on twos": 2**debt.twos_finish,
        "twos left": 2**debt.twos_left,
    }
    times = "".join(f" x {by} for {cause}" for cause, by in steps.items() if by > 1)
    return f"{debt.base}{times} = {debt.stakes}"


def stakes(amount: int) -> Text:
    return Text(signed(amount), "green" if amount > 0 else "red" if amount < 0 else "dim")
