"""Bot against bot, on duplicate deals. docs/arena.md describes the method."""

from pusoydos.arena.entrants import load_bot
from pusoydos.arena.faults import BotFault
from pusoydos.arena.pairings import round_robin
from pusoydos.arena.results import Estimate, Pairing, Result, RoundRobin, Standing
from pusoydos.arena.running import run

__all__ = [
    "BotFault",
    "Estimate",
    "Pairing",
    "Result",
    "RoundRobin",
    "Standing",
    "load_bot",
    "round_robin",
    "run",
]
