"""The presets and options as data, from which a browser fills in a `RuleSet` unaided."""

from itertools import permutations, product
from typing import Any

import numpy as np

from pusoydos.rules.cards import RANKS, SUITS
from pusoydos.rules.options import (
    CHOICES,
    CONFLICTS,
    LATER_CHOICES,
    PRESETS,
    RANGES,
    Clash,
    Conflict,
    Rules,
)
from pusoydos.sim.device.entries import publish
from pusoydos.sim.kernel.ruleset import RULESET, ruleset

_LISTED = {**CHOICES, **LATER_CHOICES}
_VALUES: dict[str, Any] = {"suits": list(map("".join, permutations(SUITS))), **_LISTED, **RANGES}
_BASE = Rules(scoring="winner")
_TOGETHER = ("players", "hand_size", "spare_card", "scoring", "play_on")
"""These settle some fields between them, or clash with `_BASE`. Any other settles its own."""


def _fields(rules: Rules) -> dict[str, Any]:
    struct = ruleset(rules)
    return {name: np.asarray(getattr(struct, name)).tolist() for name in RULESET.names or ()}


def _settled_by(options: tuple[str, ...]) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Each playable choice of these options, with the fields in which it differs from `_BASE`."""
    usual, found = _fields(_BASE), []
    for values in product(*(_LISTED[option] for option in options)):
        chosen = dict(zip(options, values, strict=True))
        try:
            fields = _fields(_BASE.replace(**chosen))
        except Conflict:
            continue
        found.append((chosen, {name: it for name, it in fields.items() if it != usual[name]}))
    return found


def _harmless(clash: Clash) -> dict[str, list[Any]]:
    """For each of two options, the values that avoid their clash whatever the other's is."""
    one, other = clash.options
    clashing = [pair for pair in product(_VALUES[one], _VALUES[other]) if clash.arises(*pair)]
    harmful = map(set, zip(*clashing, strict=True))
    return {
        option: [value for value in _VALUES[option] if value not in values]
        for option, values in zip(clash.options, harmful, strict=True)
    }


publish(
    RANKS=RANKS,
    OPTIONS={
        "presets": {name: rules.options for name, rules in PRESETS.items()},
        "defaults": Rules().options,
        "always_written": list(Rules().written_options),
        "choices": {option: values for option, values in _VALUES.items() if option not in RANGES},
        "ranges": {option: (span[0], span[-1]) for option, span in RANGES.items()},
        "clashes": list(map(_harmless, CONFLICTS)),
        "fields": [
            ({}, _fields(_BASE)),
            *_settled_by(_TOGETHER),
            *(row for name in _LISTED if name not in _TOGETHER for row in _settled_by((name,))),
        ],
    },
)
