"""The reader's exercise, in compiled code: to pick the true hands from among redeals."""

import numpy as np
from numpy.typing import NDArray

from pusoydos.sim.features.tells import encode_tells
from pusoydos.sim.features.traits import WORD, traits_of
from pusoydos.sim.kernel.bits import lowest
from pusoydos.sim.kernel.chance import Rng
from pusoydos.sim.kernel.hidden import redeal
from pusoydos.sim.kernel.jit import compiled, primitive
from pusoydos.sim.kernel.structs import Bytes, Ints, Structs

_Floats = NDArray[np.float32]


@primitive
def pose(
    rules: Structs, states: Structs, clues: Structs, rng: Rng, tells: Bytes, words: Ints
) -> None:
    """Fill in the tells by deal and rival, and the traits by deal, sample and rival.

    Sample 0 is the truth, and the rest are redeals, which change the states.
    """
    for deal in range(len(states)):
        state, players = states[deal], rules[deal].players
        for sample in range(words.shape[1]):
            if sample:
                redeal(rules[deal], state, state.turn, rng)
            for rival in range(players - 1):
                seat = (state.turn + 1 + rival) % players
                if not sample:
                    encode_tells(rules[deal], state, clues[deal], seat, tells[deal, rival])
                first, second = traits_of(rules[deal], state.hands[seat])
                words[deal, sample, rival, 0], words[deal, sample, rival, 1] = first, second


@compiled
def mark(odds: _Floats, words: Ints) -> tuple[float, _Floats]:
    """The mean of minus the log of the chance that the odds give the truth, and its gradient.

    A hand has few of the traits, so this is far quicker than PyTorch's products. It is also exact:
    in bfloat16 the rounding swamps the small differences between the samples.
    """
    deals, samples, rivals, _ = words.shape
    loss, gradient, fits = 0.0, np.zeros_like(odds), np.empty(samples)
    for deal in range(deals):
        for sample in range(samples):
            fits[sample] = 0
            for rival in range(rivals):
                for index in range(2):
                    word = words[deal, sample, rival, index]
                    while word:
                        fits[sample] += odds[deal, rival, index * WORD + lowest(word)]
                        word &= word - 1
        chances = np.exp(fits - fits.max())
        loss += np.log(chances.sum()) + fits.max() - fits[0]
        chances /= chances.sum()
        for sample in range(samples):
            slope = (chances[sample] - (sample == 0)) / deals
            for rival in range(rivals):
                for index in range(2):
                    word = words[deal, sample, rival, index]
                    while word:
                        gradient[deal, rival, index * WORD + lowest(word)] += slope
                        word &= word - 1
    return loss / deals, gradient
