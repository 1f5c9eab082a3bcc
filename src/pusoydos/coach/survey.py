"""Playing out every legal move, in about the same time however many there are.

All meet the same first redeals. The finalists then meet many more, and the rest are measured by
how far they fell short of the finalists on the redeals that they shared.
"""

from typing import NamedTuple

import numpy as np

from pusoydos.coach.estimates import Sampler, Stakes, by_liking, unit
from pusoydos.coach.situation import Situation
from pusoydos.rules.moves import Move

BATCHES = 24
"""Shared among all the moves, and as many again among the finalists."""
MOST_BATCHES = 12
FEWEST_REDEALS = 4
FINALISTS = 6
LATE_FINALISTS = 6
"""A move that comes out on top with few redeals becomes a finalist too, up to this many."""


class Worth(NamedTuple):
    stakes: float
    margin: float
    wins: float


def survey(at: Situation, sampler: Sampler) -> dict[Move, Worth]:
    """What each move is worth, the best first."""
    moves = list(dict.fromkeys([*at.sure_moves, *by_liking(at)]))
    many = sampler.batch * min(BATCHES // min(len(moves), FINALISTS), MOST_BATCHES)
    few = min(many, max(sampler.batch * BATCHES // len(moves), FEWEST_REDEALS))
    results = sampler.play_out(moves, 0, few)

    def promote(chosen: list[Move]) -> list[Move]:
        for move, more in sampler.play_out(chosen, few, many - few).items():
            results[move] = np.concatenate([results[move], more])
        return chosen

    by_result = sorted(moves, key=lambda move: -results[move].mean())
    finalists = promote([*dict.fromkeys([*moves[: FINALISTS // 2], *by_result])][:FINALISTS])
    while True:
        worth = _worth(at, sampler, results, finalists)
        order = sorted(moves, key=lambda move: (move not in at.sure_moves, -worth[move].stakes))
        if order[0] in finalists or len(finalists) == FINALISTS + LATE_FINALISTS:
            return {move: worth[move] for move in order}
        finalists += promote(order[:1])


def _worth(
    at: Situation, sampler: Sampler, results: dict[Move, Stakes], finalists: list[Move]
) -> dict[Move, Worth]:
    view = at.view
    # Under `places`, only the first of those still in is paid this much. Otherwise only one gains.
    least_win = view.rules.players - 1 - 2 * len(view.out) if view.rules.scoring == "places" else 1
    won = {move: (stakes >= least_win).astype(np.float64) for move, stakes in results.items()}
    stakes, wins = _means(results, finalists, unit(view.rules)), _means(won, finalists, 1)
    lowest, highest = min(map(np.min, results.values())), max(map(np.max, results.values()))
    worth = {
        move: Worth(
            float(min(max(mean, lowest), highest)), 1.96 * error, min(max(wins[move][0], 0.0), 1.0)
        )
        for move, (mean, error) in stakes.items()
    }
    for move in at.sure_moves:
        # The network may stray from the proof, so the playouts that it lost do not count.
        kept = results[move][won[move] > 0]
        mean, error = _mean(kept, unit(view.rules)) if len(kept) else (least_win, unit(view.rules))
        worth[move] = Worth(float(mean), 0.0 if sampler.is_exact(move) else 1.96 * error, 1.0)
    return worth


def _mean(values: Stakes, scale: float) -> tuple[float, float]:
    """With its standard error, as if one more value were `scale` off: a few may agree by luck."""
    spread = np.square(values - values.mean()).sum() + scale**2
    return float(values.mean()), float(np.sqrt(spread) / len(values))


def _means(
    results: dict[Move, Stakes], finalists: list[Move], scale: float
) -> dict[Move, tuple[float, float]]:
    """Each move's mean and standard error."""
    found = {move: _mean(results[move], scale) for move in finalists}
    if not (rest := [move for move in results if move not in found]):
        return found
    typical = np.mean([results[move] for move in finalists], axis=0)
    base, base_error = _mean(typical, scale)
    leads = [_mean(results[move] - typical[: len(results[move])], scale) for move in rest]
    means, errors = np.array(leads).T
    # Of hundreds of moves, some are lucky: each is drawn to the average, by the share of the
    # differences among them that is noise. A handful cannot tell that share.
    noise = np.mean(errors**2)
    real = max(means.var() - noise, noise / 10)
    trust = real / (real + noise) if len(rest) > 2 * FINALISTS else 1
    for move, mean, error in zip(rest, means, errors, strict=True):
        lead = means.mean() + trust * (mean - means.mean())
        found[move] = float(base + lead), float(np.hypot(base_error, error))
    return found
