"""A whole run: check the request, play the boards, add them up."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pusoydos.arena.boards import Event, Score
from pusoydos.arena.entrants import Entrant, Spec, line_up, name_of
from pusoydos.arena.move_limit import check_seconds, limiting
from pusoydos.arena.results import Result, Standing, Totals
from pusoydos.arena.workers import MAX_WORKERS, cores, play_batches
from pusoydos.rules.options import Rules

MAX_BOARDS = 10_000_000
BATCH = 10
"""Boards that one set of bots plays. It is fixed, so the number of workers changes no result."""


class Fixture(NamedTuple):
    """A line-up, and the folder for its records."""

    entrants: tuple[Entrant, ...]
    records: Path | None


def run(
    bots: Sequence[Spec],
    rules: Rules | None = None,
    *,
    boards: int = 1000,
    seed: int = 0,
    workers: int | None = 1,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    move_time: float | None = None,
) -> Result:
    """Play the bots against each other. `workers=None` uses every core.

    `records` is a folder for one file a deal, and `progress` is told the boards finished so far.
    A bot that raises, moves illegally or takes more than `move_time` seconds over a move ends the
    run with `BotFault`.
    """
    rules = rules or Rules()
    entrants = line_up(bots, rules.players)
    fixture = Fixture(entrants, None if records is None else Path(records))
    by_entrant = [Totals(len(entrant.places) * rules.players) for entrant in entrants]
    for [scores] in play_boards([fixture], rules, boards, seed, workers, progress, move_time):
        for totals, score in zip(by_entrant, scores, strict=True):
            totals.add(*score)
    standings = [
        Standing(name_of(entrant.spec), len(entrant.places), totals.stakes, totals.win_rate)
        for entrant, totals in zip(entrants, by_entrant, strict=True)
    ]
    return Result(rules, seed, boards, tuple(standings))


def play_boards(
    fixtures: Sequence[Fixture],
    rules: Rules,
    boards: int,
    seed: int,
    workers: int | None,
    progress: Callable[[int], object] | None,
    move_time: float | None,
) -> Iterator[tuple[list[Score], ...]]:
    """Each board's scores, by fixture and entrant. Every fixture plays the same boards."""
    _check_count("boards", boards, 2, MAX_BOARDS)
    workers = cores() if workers is None else workers
    _check_count("workers", workers, 1, MAX_WORKERS)
    starts = range(0, boards, BATCH)
    workers = min(workers, len(starts) * len(fixtures))
    if move_time is not None:
        check_seconds(move_time)
    elif workers == 1:
        workers = 0  # A lone worker needs a process of its own only if it may have to be ended.
    if workers:
        _check_portable([entrant for fixture in fixtures for entrant in fixture.entrants])
    with limiting(move_time) as limit:
        events = [
            Event(entrants, rules, seed, records and _folder(records), limit)
            for entrants, records in fixtures
        ]
        for event in events:
            # No board is played: this finds a bot that will not load before any worker is started.
            event.play(range(0))
        batches = ((event, range(boards)[at : at + BATCH]) for at in starts for event in events)
        with closing(play_batches(batches, workers)) as played:
            for start in starts:
                yield from zip(*[next(played) for _ in events], strict=True)
                if progress is not None:
                    progress(min(start + BATCH, boards))


def _check_count(name: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{name} must be {least} to {most:,}, not {value!r:.40}")


def _check_portable(entrants: Sequence[Entrant]) -> None:
    for entrant in entrants:
        try:
            pickle.dumps(entrant.spec)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise ValueError(
                f"{name_of(entrant.spec)} cannot be sent to another process: "
                "define it at the top of a module, or use one worker and no time limit"
            ) from None


def _folder(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    if any(path.glob("board-*.txt")):
        raise ValueError(f"{path} already holds an arena's records: name another folder")
    return path.resolve()
