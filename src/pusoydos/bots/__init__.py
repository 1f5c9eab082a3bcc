"""Players that see only a `View`. Importing this package loads neither Numba nor NumPy."""

from importlib import import_module
from typing import Protocol, runtime_checkable

from pusoydos.rules.moves import MoveLike
from pusoydos.rules.view import View

__all__ = ["CHARACTERS", "LEVELS", "Bot", "create"]

LEVELS = ("random", "easy", "medium", "hard", "master")
"""The built-in bots, weakest first."""
CHARACTERS = ("bunso", "totoy", "nene", "tita", "kuya", "kapitan", "lolo", "lola")
"""Those of the ladder, weakest first. Each has a manner of its own, and the last is `master`."""


@runtime_checkable
class Bot(Protocol):
    """Any object with this method is a bot."""

    def choose(self, view: View) -> MoveLike:
        """The move of the seat on turn: one of `view.legal_moves()`, or its text."""


def create(level: str, seed: int | None = None) -> Bot:
    """A built-in bot. The same seed and the same views give the same moves."""
    if level not in LEVELS + CHARACTERS:
        names = ", ".join(LEVELS + CHARACTERS)
        raise ValueError(f"no bot is called {level!r:.40}: choose {names}")
    # Imported by name so that only the levels that need the compiled kernel pay for loading it.
    if level in CHARACTERS:
        character: Bot = import_module(f"{__name__}.characters").character(level, seed)
        return character
    module = import_module(f"{__name__}.{level}")
    bot: Bot = getattr(module, f"{level.title()}Bot")(seed=seed)
    return bot
