"""Changing one option, and with it any that cannot go with the change."""

from typing import Any, NamedTuple

from pusoydos import Rules
from pusoydos.rules.options import Conflict

# An option gives way by going back to its default, but these two clash while at their defaults.
_INSTEAD_OF_DEFAULT = {"players": 3, "scoring": "winner"}


class Change(NamedTuple):
    rules: Rules
    changes: dict[str, Any]
    """The option asked for, then each that gave way to it."""
    clashes: list[tuple[str, ...]]
    """The pairs of options that could not go together, each in alphabetical order."""


def change(rules: Rules, option: str, value: object) -> Change:
    changes = {option: value}
    clashes: list[tuple[str, ...]] = []
    while True:
        try:
            return Change(rules.replace(**changes), changes, clashes)
        except Conflict as clash:
            [other] = set(clash.options) - changes.keys()
            default = getattr(Rules, other)
            is_default = getattr(rules, other) == default
            changes[other] = _INSTEAD_OF_DEFAULT[other] if is_default else default
            clashes.append(tuple(sorted(clash.options)))
