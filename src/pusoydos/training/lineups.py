"""The rules and the opponents of the deals that training plays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pusoydos.rules.options import CHOICES, PRESETS, Rules
from pusoydos.sim.batch import shuffled
from pusoydos.sim.spread import SPREAD
from pusoydos.sim.stepping import EASY, LEARNER, PLANNER, UNDERSTUDY, Deals

PRESET_SHARES = {"spades-high": 0.58, "diamonds-high": 0.09, "play-on": 0.07, "big-two": 0.09}
"""Shares of the deals, for four players. The rest have any number of players and any options."""
OPPONENT_SHARES = {LEARNER: 0.55, EASY: 0.25, PLANNER: 0.2}
"""Against scripted opponents only one seat learns, so these deals teach less than their share."""
TUNING_SHARES = {LEARNER: 0.17, EASY: 0.15, PLANNER: 0.08, UNDERSTUDY: 0.6}
"""Only tuning has an understudy, as it needs trained weights to start from."""
_ODD_RULE_SETS = 24


def spread(deals: Deals) -> NDArray[np.float32]:
    """About how much each deal's stakes vary, so that no scoring drowns out the others."""
    spreads: NDArray[np.float32] = SPREAD[deals.rules["scoring"], deals.rules["players"]]
    return spreads


def _odd_rules(rng: np.random.Generator) -> Rules:
    options: dict[str, Any] = {
        option: choices[rng.integers(len(choices))] for option, choices in CHOICES.items()
    }
    players = int(rng.choice([2, 3, 4], p=[0.45, 0.4, 0.15]))
    if players < 4 and rng.random() < 0.5:
        return Rules(players=players)
    options["players"] = players
    options["play_on"] &= options["scoring"] == "places"
    return Rules(**options)


def seat_opponents(deals: Deals, opponents: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give each deal's opponent all of its seats but one. Returns the seats that are left."""
    every_deal = np.arange(len(opponents))
    seats: NDArray[np.int64] = every_deal % deals.rules["players"]
    deals.players[:] = opponents[:, None]
    deals.players[every_deal, seats] = LEARNER
    return seats


def line_up(rules: Rules | None, count: int, tuning: bool, rng: np.random.Generator) -> Deals:
    """Fresh deals: under these rules, or with None, under a mixture of all."""
    if rules is None:
        rule_sets = [PRESETS[name] for name in PRESET_SHARES]
        rule_sets += [_odd_rules(rng) for _ in range(_ODD_RULE_SETS)]
        shares = list(PRESET_SHARES.values())
        shares += [(1 - sum(shares)) / _ODD_RULE_SETS] * _ODD_RULE_SETS
    else:
        rule_sets, shares = [rules], [1.0]
    deals = shuffled(rule_sets, rng.choice(len(shares), count, p=shares), int(rng.integers(2**62)))
    opponents = TUNING_SHARES if tuning else OPPONENT_SHARES
    seat_opponents(deals, rng.choice(list(opponents), count, p=list(opponents.values())))
    return deals
