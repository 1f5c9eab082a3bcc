"""Bot against bot, on duplicate deals. docs/arena.md describes the method."""

from pusoydos.arena.entrants import load_bot
from pusoydos.arena.faults import BotFault
from pusoydos.arena.results import Estimate, Result, Standing
from pusoydos.arena.running import run

__all__ = ["BotFault", "Estimate", "Result", "Standing", "load_bot", "run"]
