"""From a bot's name, as typed on a command line, to the bot; and from names to a line-up."""

import importlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path

from pusoydos import bots
from pusoydos.arena.faults import describe

Spec = str | Callable[..., bots.Bot]
"""A level, `module:Class`, `file.py:Class` or `master:WEIGHTS_FILE`; or the class itself."""


@dataclass(frozen=True)
class Entrant:
    """A bot that is scored as one, however many seats it fills."""

    spec: Spec
    places: tuple[int, ...]
    """Its seats before any rotation."""


def name_of(spec: Spec) -> str:
    if isinstance(spec, str):
        return spec
    return str(getattr(spec.func if isinstance(spec, partial) else spec, "__name__", spec))


def line_up(specs: Sequence[Spec], players: int) -> tuple[Entrant, ...]:
    """One bot plays itself; of two, the first plays alone; else each takes a seat, in order."""
    if isinstance(specs, str) or len(specs) not in (1, 2, players):
        counts = "1 or 2" if players == 2 else f"1, 2 or {players}"
        given = "one string" if isinstance(specs, str) else len(specs)
        raise ValueError(f"name {counts} bots for {players} players, not {given}")
    seated = [*specs, *[specs[-1]] * (players - len(specs))]
    distinct = list(dict.fromkeys(seated))
    if len(distinct) == 1:
        # Scored as one, every seat together would come to zero whatever the arena did.
        return Entrant(seated[0], (0,)), Entrant(seated[0], tuple(range(1, players)))
    return tuple(
        Entrant(spec, tuple(place for place, other in enumerate(seated) if other == spec))
        for spec in distinct
    )


def load_bot(spec: Spec, seed: int | None = None) -> bots.Bot:
    """Make a bot. A class gets `seed` if it has that parameter. Raises `ValueError` if it fails."""
    if isinstance(spec, str) and ":" not in spec:
        if spec.lower() not in bots.LEVELS + bots.CHARACTERS:
            levels = ", ".join(bots.LEVELS + bots.CHARACTERS)
            raise ValueError(f"no bot is called {spec!r:.40}: choose {levels}, or module:Class")
        return bots.create(spec.lower(), seed)
    with _blaming(spec):
        make = _find(spec) if isinstance(spec, str) else spec
        bot = make(seed=seed) if _takes_seed(make) else make()
    if not isinstance(bot, bots.Bot):
        raise ValueError(f"{name_of(spec)} is no bot: it has no choose(view) method")
    return bot


@contextmanager
def _blaming(spec: Spec) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load {name_of(spec)}: {describe(error)}") from error


def _find(spec: str) -> Callable[..., bots.Bot]:
    if spec.startswith("master:"):
        master = importlib.import_module("pusoydos.bots.master")
        return partial(master.MasterBot, weights=Path(spec.removeprefix("master:")).expanduser())
    # From the right, since a Windows path holds a colon of its own.
    source, _, attribute = spec.rpartition(":")
    folder = os.getcwd()
    if source.endswith(".py"):
        file = Path(source).expanduser().resolve(strict=True)
        folder, source = str(file.parent), file.stem
    # An installed command, unlike `python -m`, does not look in the current folder.
    if folder not in sys.path:
        sys.path.insert(0, folder)
    found: Callable[..., bots.Bot] = attrgetter(attribute)(importlib.import_module(source))
    return found


def _takes_seed(make: Callable[..., bots.Bot]) -> bool:
    try:
        return "seed" in inspect.signature(make).parameters
    except ValueError:  # A class compiled from C may have no signature to inspect.
        return False
