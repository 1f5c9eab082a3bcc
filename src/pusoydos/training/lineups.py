"""The rules and the opponents of the deals that training plays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.options import CHOICES, LATER_CHOICES, PRESETS, Rules
from pusoydos.sim.batch import shuffled
from pusoydos.sim.spread import spread_of
from pusoydos.sim.stepping import EASY, LEARNER, PLANNER, UNDERSTUDY, Deals

PRESET_SHARES = {"spades-high": 0.36, "diamonds-high": 0.07, "play-on": 0.05, "big-two": 0.06}
"""Shares of the deals, for four players."""
HOUSE_SHARE = 0.36
"""Deals with some of `LATER_CHOICES`. The rest have any number of players and any of `CHOICES`."""
OPPONENT_SHARES = {LEARNER: 0.55, EASY: 0.25, PLANNER: 0.2}
"""Against scripted opponents only one seat learns, so these deals teach less than their share."""
TUNING_SHARES = {LEARNER: 0.62, EASY: 0.06, PLANNER: 0.07, UNDERSTUDY: 0.25}
"""Only tuning has an understudy, as it needs trained weights to start from."""
_RULE_SETS = 24
"""How many of each of those two kinds a lot of deals has."""
_CHANGES = [option for option in LATER_CHOICES if option != "spare_card"]
"""The spare card matters only with larger hands, and is drawn with them."""


def spread(deals: Deals) -> NDArray[np.float32]:
    """About how much each deal's stakes vary, so that no scoring drowns out the others."""
    return spread_of(deals.rules)


def _drawn(options: Mapping[str, tuple[object, ...]], rng: np.random.Generator) -> dict[str, Any]:
    return {option: choices[rng.integers(len(choices))] for option, choices in options.items()}


def _odd_rules(rng: np.random.Generator) -> Rules:
    options = _drawn(CHOICES, rng)
    players = int(rng.choice([2, 3, 4], p=[0.45, 0.4, 0.15]))
    if players < 4 and rng.random() < 0.5:
        return Rules(players=players)
    options["players"] = players
    options["play_on"] &= options["scoring"] == "places"
    return Rules(**options)


def _house_rules(rng: np.random.Generator) -> Rules:
    """A preset or odd rules, with one or two later options as most families have, or with many."""
    presets = list(PRESETS.values())
    base = presets[rng.integers(len(presets))] if rng.random() < 0.7 else _odd_rules(rng)
    changed = rng.choice(_CHANGES, rng.choice([1, 2, 3, 5, 7]), replace=False)
    options = base.options | _drawn({name: LATER_CHOICES[name][1:] for name in changed}, rng)
    if options["hand_size"] > HAND_SIZE:
        options["players"] = 3 if rng.random() < 0.7 else 2
        options |= _drawn({"spare_card": LATER_CHOICES["spare_card"]}, rng)
    if (options["twos_finish"] or options["twos_left"]) and options["scoring"] == "places":
        options |= {"play_on": False} | _drawn({"scoring": ("winner", "cards")}, rng)
    return Rules(**options)


def seat_opponents(deals: Deals, opponents: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give each deal's opponent all of its seats but one. Returns the seats that are left."""
    every_deal = np.arange(len(opponents))
    seats: NDArray[np.int64] = every_deal % deals.rules["players"]
    deals.players[:] = opponents[:, None]
    deals.players[every_deal, seats] = LEARNER
    return seats


def line_up(
    rules: Rules | None, count: int, opponents: Mapping[int, float], rng: np.random.Generator
) -> Deals:
    """Fresh deals: under these rules, or with None, under a mixture of all."""
    if rules is None:
        rule_sets = [PRESETS[name] for name in PRESET_SHARES]
        rule_sets += [draw(rng) for draw in (_house_rules, _odd_rules) for _ in range(_RULE_SETS)]
        shares = [*PRESET_SHARES.values(), *[HOUSE_SHARE / _RULE_SETS] * _RULE_SETS]
        shares += [(1 - sum(shares)) / _RULE_SETS] * _RULE_SETS
    else:
        rule_sets, shares = [rules], [1.0]
    deals = shuffled(rule_sets, rng.choice(len(shares), count, p=shares), int(rng.integers(2**62)))
    seat_opponents(deals, rng.choice(list(opponents), count, p=list(opponents.values())))
    return deals
