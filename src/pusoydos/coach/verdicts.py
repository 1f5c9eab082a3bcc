"""Measuring a move against the best, and telling a mistake from noise.

The winner of a race of noisy estimates was partly lucky, so the race's own figures overstate what
other moves lose. The loss is measured afresh, on redeals that the race never saw.
"""

from typing import Literal, NamedTuple

import numpy as np

from pusoydos.coach.estimates import Ranked, Sampler, gap, unit
from pusoydos.coach.situation import Situation
from pusoydos.rules.moves import Move

BATCHES = (2, 2, 3)
"""Drawn in turn, for as long as the verdict is in doubt."""
ERRORS = 2.5
"""A mistake's loss is this many standard errors above the least that matters."""
LEAST_LOSS = 0.02
"""As a share of a typical win."""
CLEAR_AT_ONCE = 4
"""Standard errors that settle it before the last batch: more, since luck gets several looks."""


class Weighed(NamedTuple):
    verdict: Literal["best", "close_call", "mistake"]
    loss: float
    margin: float
    expected: float


def weigh(at: Situation, sampler: Sampler, ranked: Ranked, played: Move) -> Weighed:
    best = ranked.best
    if played == best or played in at.sure_moves:
        return Weighed("best", 0.0, 0.0, ranked.stakes.get(played, ranked.stakes[best]))
    least = LEAST_LOSS * unit(at.view.rules)
    better = worse = np.empty(0)
    for batches in BATCHES:
        drawn = sampler.draw([best, played], batches)
        better, worse = np.append(better, drawn[best]), np.append(worse, drawn[played])
        loss, error = gap(better, worse)
        if loss - CLEAR_AT_ONCE * error > least or loss < least + error / 2:
            break
    gave_up = at.gives_up_a_sure_win(played)
    if loss <= 0 and gave_up:
        # No redeal punished it, yet it is not sure as the best is: count one more that did.
        loss = error = 2 / (len(better) + 1)
    if loss <= 0:
        return Weighed("best", 0.0, 1.96 * error, float(worse.mean()))
    is_clear = loss - ERRORS * error > (0 if gave_up and sampler.is_exact(best) else least)
    return Weighed(
        "mistake" if is_clear else "close_call", loss, 1.96 * error, float(better.mean())
    )
