"""A round robin: each bot alone against each of the others, all on the same boards."""

import os
from collections.abc import Callable, Sequence
from itertools import permutations
from pathlib import Path

from pusoydos.arena.entrants import Spec, line_up, name_of
from pusoydos.arena.results import Pairing, RoundRobin, Standing, Totals
from pusoydos.arena.running import Fixture, play_boards
from pusoydos.rules.options import Rules


def round_robin(
    bots: Sequence[Spec],
    rules: Rules | None = None,
    *,
    boards: int = 1000,
    seed: int = 0,
    workers: int | None = 1,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    move_time: float | None = None,
) -> RoundRobin:
    """Play `run([bot, rival])` for every two of the bots, both ways round.

    `records` gets a folder for each pairing: `1-v-2` is the first bot alone against the second.
    """
    rules = rules or Rules()
    _check_field(bots)
    pairs = list(permutations(range(len(bots)), 2))
    fixtures = [
        Fixture(
            line_up([bots[bot], bots[rival]], rules.players),
            None if records is None else Path(records, f"{bot + 1}-v-{rival + 1}"),
        )
        for bot, rival in pairs
    ]
    by_pair = [Totals(rules.players) for _ in pairs]
    by_bot = [Totals(rules.players * (len(bots) - 1)) for _ in bots]
    for board in play_boards(fixtures, rules, boards, seed, workers, progress, move_time):
        # A bot's pairings share a board's luck, so together they make one sample.
        stakes, wins = [0] * len(bots), [0] * len(bots)
        for (bot, _), totals, (alone, _) in zip(pairs, by_pair, board, strict=True):
            totals.add(*alone)
            stakes[bot] += alone.stakes
            wins[bot] += alone.wins
        for bot, totals in enumerate(by_bot):
            totals.add(stakes[bot], wins[bot])

    names = list(map(name_of, bots))
    standings = [
        Standing(name, 1, totals.stakes, totals.win_rate)
        for name, totals in zip(names, by_bot, strict=True)
    ]
    pairings = [
        Pairing(names[bot], names[rival], totals.stakes, totals.win_rate)
        for (bot, rival), totals in zip(pairs, by_pair, strict=True)
    ]
    return RoundRobin(rules, seed, boards, tuple(standings), tuple(pairings))


def _check_field(bots: Sequence[Spec]) -> None:
    if isinstance(bots, str) or len(bots) < 2:
        given = "one string" if isinstance(bots, str) else len(bots)
        raise ValueError(f"a round robin needs 2 or more bots, not {given}")
    for place, spec in enumerate(bots):
        if spec in bots[:place]:
            raise ValueError(f"{name_of(spec)} is named twice: a round robin takes each bot once")
