"""Pusoy Dos, the Philippines' climbing card game."""

from pusoydos.rules.cards import Card, parse_cards
from pusoydos.rules.deal import Deal
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.match import Match
from pusoydos.rules.moves import PASS, Kind, Move, Pass, Play
from pusoydos.rules.options import PRESETS, Rules
from pusoydos.rules.position import Exchange, Turn
from pusoydos.rules.scoring import Debt
from pusoydos.rules.view import View

__version__ = "0.1.0"

__all__ = [
    "PASS",
    "PRESETS",
    "Card",
    "Deal",
    "Debt",
    "Exchange",
    "IllegalMove",
    "Kind",
    "Match",
    "Move",
    "Pass",
    "Play",
    "Refusal",
    "Rules",
    "Turn",
    "View",
    "parse_cards",
]
