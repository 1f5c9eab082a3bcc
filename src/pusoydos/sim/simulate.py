"""Many deals at once, on any number of threads."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from threading import Event
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pusoydos.rules.moves import MoveLike
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View
from pusoydos.sim.kernel.chance import MAX_SEED, RNG, Rng, seed_stream
from pusoydos.sim.kernel.hidden import redeal, state_of_view
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.random_play import FIVES, play_at_random
from pusoydos.sim.kernel.ruleset import RuleSet, ruleset
from pusoydos.sim.kernel.splits import Splits, new_splits
from pusoydos.sim.kernel.state import MAX_SEATS, NOBODY, STATE, State, apply, score, shuffle
from pusoydos.sim.kernel.structs import Structs
from pusoydos.sim.search.planner import play_to_plan
from pusoydos.sim.search.plans import PLANS, Plans, plan_for

MAX_DEALS = 100_000_000
MAX_THREADS = 1024
_CHUNK = 8192
"""Deals in a call: enough to hide its cost, and few enough that Ctrl-C is heard at once."""
_CACHE_LINE = 128
_NO_MOVE = -1

Counts = NDArray[np.int16]


class Result(NamedTuple):
    scores: Counts
    """Stakes by deal and seat."""
    moves: Counts
    """Moves made in each deal, passes included."""


@primitive
def _write_scores(rules: RuleSet, state: State, scores: Counts) -> None:
    for seat in range(rules.players):
        scores[seat] = score(rules, state, seat)


@primitive
def _random_deals(
    rules: RuleSet, state: State, fives: Structs, rng: Rng, seed: int, first: int, out: Result
) -> None:
    for deal in range(len(out.moves)):
        seed_stream(rng, seed, first + deal)
        shuffle(rules, state, rng, NOBODY)
        play_at_random(rules, state, fives, rng)
        _write_scores(rules, state, out.scores[deal])
        out.moves[deal] = state.moves


@primitive
def _playouts(
    rules: RuleSet,
    states: Structs,
    seat: int,
    move: int,
    planned: bool,
    plans: Plans,
    splits: Splits,
    fives: Structs,
    rng: Rng,
    seed: int,
    first: int,
    out: Result,
) -> None:
    state = states[1]
    for deal in range(len(out.moves)):
        seed_stream(rng, seed, first + deal)
        states[1] = states[0]
        redeal(rules, state, seat, rng)
        if move != _NO_MOVE:
            apply(rules, state, move)
        if planned:
            for other in range(rules.players):
                plan_for(rules, state, other, plans, splits)
            play_to_plan(rules, state, plans)
        else:
            play_at_random(rules, state, fives, rng)
        _write_scores(rules, state, out.scores[deal])
        out.moves[deal] = state.moves - states[0].moves


def _whole(name: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise ValueError(
            f"{name} must be a whole number from {least} to {most:,}, not {value!r:.40}"
        )
    return int(value)


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _apart(struct: np.dtype[Any], count: int = 1) -> Structs:
    """Structs with empty ones on either side, so that no two threads write to one cache line."""
    margin = _CACHE_LINE // struct.itemsize + 1
    return np.zeros(count + 2 * margin, struct)[margin:-margin]


def _in_chunks(
    work: Callable[[int, int, Result], None],
    rules: Rules,
    count: int,
    seed: int | None,
    threads: int | None,
) -> Result:
    """Fill a result by calling `work(seed, first deal, part of the result)` on the threads."""
    count = _whole("count", count, 0, MAX_DEALS)
    key = secrets.randbits(63) if seed is None else _whole("seed", seed, 0, MAX_SEED)
    threads = usable_cores() if threads is None else _whole("threads", threads, 1, MAX_THREADS)
    scores, moves = np.empty((count, rules.players), np.int16), np.empty(count, np.int16)
    chunks, stopped = range(0, count, _CHUNK), Event()
    # The threads share one iterator, so a slow core takes fewer chunks.
    waiting = iter(chunks)

    def take_chunks() -> None:
        for first in waiting:
            if stopped.is_set():
                return
            work(key, first, Result(scores[first : first + _CHUNK], moves[first : first + _CHUNK]))

    with ThreadPoolExecutor(threads) as pool:
        try:
            others = [pool.submit(take_chunks) for _ in range(min(threads, len(chunks)) - 1)]
            take_chunks()
            for other in others:
                other.result()
        finally:
            stopped.set()
    return Result(scores, moves)


def random_deals(
    rules: Rules, count: int, seed: int | None = None, threads: int | None = None
) -> Result:
    """Shuffle and play `count` deals, each move uniform over the legal ones, a pass included."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as Rules.preset(), not {rules!r:.40}")

    def work(seed: int, first: int, out: Result) -> None:
        state, fives, rng = _apart(STATE)[0], _apart(FIVES, MAX_SEATS), _apart(RNG)[0]
        _random_deals(ruleset(rules), state, fives, rng, seed, first, out)

    return _in_chunks(work, rules, count, seed, threads)


def playouts(
    view: View,
    count: int,
    seed: int | None = None,
    threads: int | None = None,
    *,
    move: MoveLike | None = None,
    policy: Literal["random", "planned"] = "random",
) -> Result:
    """Redeal the cards that a view has not seen and play to the end, `count` times.

    `move` is made first. Under one seed, every move meets the same hidden hands.
    """
    if not isinstance(view, View):
        raise TypeError(f"playouts start from a View, such as deal.view(0), not {view!r:.40}")
    if policy not in ("random", "planned"):
        raise ValueError(f"policy must be 'random' or 'planned', not {policy!r:.40}")
    rules, start = ruleset(view.rules), state_of_view(view)
    seat = NOBODY if view.seat is None else int(view.seat)
    first_move = _NO_MOVE if move is None else encode(view.check(move))

    def work(seed: int, first: int, out: Result) -> None:
        states = _apart(STATE, 2)
        states[0] = start
        space = _apart(PLANS)[0], new_splits(), _apart(FIVES, MAX_SEATS), _apart(RNG)[0]
        _playouts(rules, states, seat, first_move, policy == "planned", *space, seed, first, out)

    return _in_chunks(work, view.rules, count, seed, threads)
