"""A whole run: check the request, play the boards, add them up."""

import os
import pickle
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from pusoydos.arena.boards import Event
from pusoydos.arena.entrants import Entrant, Spec, line_up, name_of
from pusoydos.arena.results import Estimate, Result, Standing, Tally
from pusoydos.arena.workers import MAX_WORKERS, cores, play_batches
from pusoydos.rules.options import Rules

MAX_BOARDS = 10_000_000
BATCH = 10
"""Boards that one set of bots plays. It is fixed, so the number of workers changes no result."""


def run(
    bots: Sequence[Spec],
    rules: Rules | None = None,
    *,
    boards: int = 1000,
    seed: int = 0,
    workers: int | None = 1,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play the bots against each other. `workers=None` uses every core.

    `records` is a folder for one file a deal, and `progress` is told the boards finished so far.
    A bot that raises or moves illegally ends the run with `BotFault`.
    """
    rules = rules or Rules()
    entrants = line_up(bots, rules.players)
    _check_count("boards", boards, 2, MAX_BOARDS)
    workers = cores() if workers is None else workers
    _check_count("workers", workers, 1, MAX_WORKERS)
    starts = range(0, boards, BATCH)
    workers = min(workers, len(starts))
    if workers > 1:
        _check_portable(entrants)
    event = Event(entrants, rules, seed, None if records is None else _folder(Path(records)))
    # No board is played: this finds a bot that will not load before any worker is started.
    event.play(range(0))

    stakes, wins = [Tally() for _ in entrants], [Tally() for _ in entrants]
    batches = (range(start, min(start + BATCH, boards)) for start in starts)
    finished = 0
    with closing(play_batches(event, batches, workers)) as played:
        for batch in played:
            for board in batch:
                for index, score in enumerate(board):
                    stakes[index].add(score.stakes)
                    wins[index].add(score.wins)
            finished += len(batch)
            if progress is not None:
                progress(finished)
    standings = [_standing(*row, rules) for row in zip(entrants, stakes, wins, strict=True)]
    return Result(rules, seed, boards, tuple(standings))


def _standing(entrant: Entrant, stakes: Tally, wins: Tally, rules: Rules) -> Standing:
    seats = len(entrant.places)
    rate = wins.estimate(per=seats * rules.players)
    return Standing(
        name_of(entrant.spec),
        seats,
        stakes.estimate(per=seats * rules.players),
        Estimate(rate.mean, max(rate.low, 0.0), min(rate.high, 1.0)),
    )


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
                "define it at the top of a module, or use one worker"
            ) from None


def _folder(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    if any(path.glob("board-*.txt")):
        raise ValueError(f"{path} already holds an arena's records: name another folder")
    return path.resolve()
