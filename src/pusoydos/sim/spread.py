"""About how much a seat's stakes vary from deal to deal, to put all scorings on one scale."""

import numpy as np

from pusoydos.sim.kernel.ruleset import CARDS, PLACES, WINNER

SPREAD = np.ones((3, 5), np.float32)
"""By scoring and number of players."""
SPREAD[PLACES, 2:] = 1.0, 1.6, 2.1
SPREAD[WINNER, 2:] = 1.0, 1.4, 1.7
SPREAD[CARDS, 2:] = 7.0, 9.0, 11.0
