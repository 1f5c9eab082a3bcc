"""About how much a seat's stakes vary from deal to deal, to put all rules on one scale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.sim.kernel.ruleset import CARDS, PLACES, WINNER

_BY_SCORING_AND_PLAYERS = np.ones((3, 5), np.float32)
_BY_SCORING_AND_PLAYERS[PLACES, 2:] = 1.0, 1.6, 2.1
_BY_SCORING_AND_PLAYERS[WINNER, 2:] = 1.0, 1.4, 1.7
_BY_SCORING_AND_PLAYERS[CARDS, 2:] = 7.0, 9.0, 11.0
_LARGE_HANDS, _TWOS_FINISH, _TWOS_LEFT = 1.4, 1.4, 1.35


def inflation(rules: Any) -> NDArray[np.float32]:
    """What the options multiply a scoring's stakes by, for one `RuleSet` or an array of them."""
    more_cards = (rules["scoring"] == CARDS) & (rules["hand_size"] > HAND_SIZE)
    doublings = _TWOS_FINISH ** rules["twos_finish"] * _TWOS_LEFT ** rules["twos_left"]
    return np.asarray(_LARGE_HANDS**more_cards * doublings, np.float32)


def spread_of(rules: Any) -> NDArray[np.float32]:
    """The standard deviation of the stakes, for one `RuleSet` or an array of them."""
    plain: NDArray[np.float32] = _BY_SCORING_AND_PLAYERS[rules["scoring"], rules["players"]]
    return plain * inflation(rules)
