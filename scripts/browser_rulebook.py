"""Write what the browser needs to explain any rule set: python scripts/browser_rulebook.py

There are too many rule sets to list, but each part of an explanation depends on only a few
options. This finds which, by changing one at a time, and writes the part as a tree of them.
js/house-rules/rulebook.js follows the trees, and knows no rule.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from itertools import permutations, product
from pathlib import Path
from random import Random
from typing import Any

from pusoydos import PRESETS, Rules
from pusoydos.i18n import Translator
from pusoydos.rules.options import CHOICES, CONFLICTS, LATER_CHOICES, RANGES, Conflict
from pusoydos.server.pages.guides.choices import choices
from pusoydos.server.pages.guides.differences import NOT_DIFFERENCES
from pusoydos.server.pages.guides.topic import SYMBOLS
from pusoydos.server.pages.guides.topics import in_teaching_order

TARGET = Path(__file__).parents[1] / "src/pusoydos/web/static/device/rulebook.json"
STAND_INS = {"match_deals": 37, "match_loss": 473}
"""Each stands for every count above 0, and is a number that the rules' words have no use for."""
VALUES: Mapping[str, Sequence[object]] = {
    **CHOICES,
    **LATER_CHOICES,
    **{o: (0, STAND_INS[o]) if o in STAND_INS else span for o, span in RANGES.items()},
}
"""Not the suits, which the browser swaps for those of the default order."""
SAMPLES = 60

Part = tuple[str, ...]
"""A path into the explanation."""


class _Untranslated(Translator):
    """Leaves each sentence as its key and values, so that one file serves every language."""

    def __call__(self, key: str, /, **values: object) -> str:
        return "⟦" + "¦".join([key, *(f"{gap}={value}" for gap, value in values.items())]) + "⟧"


@cache
def _parts(rules: Rules) -> dict[Part, Any]:
    t = _Untranslated("", {}, {})
    offered = choices(rules, t)
    parts: dict[Part, Any] = {
        ("topics", topic.id, field): value
        for topic in in_teaching_order(rules, t)
        for field, value in asdict(topic).items()
        if field not in ("id", "ours")  # Only the guides say what was our choice.
    }
    parts |= {("choices", "options", o): value for o, value in offered.pop("options").items()}
    return parts | {("choices", field): value for field, value in offered.items()}


def _with(bases: Sequence[Rules], options: Mapping[str, object]) -> Rules | None:
    """The first of the bases that can take these options."""
    for base in bases:
        with suppress(Conflict):
            return base.replace(**options)
    return None


def _samples() -> Iterator[Rules]:
    rng, found = Random(0), 0
    yield Rules()
    while found < SAMPLES:
        if rules := _with([Rules()], {o: rng.choice(values) for o, values in VALUES.items()}):
            found += 1
            yield rules


def _dependencies(samples: Sequence[Rules]) -> dict[Part, set[str]]:
    found: dict[Part, set[str]] = {part: set() for part in _parts(samples[0])}
    for rules, option in product(samples, VALUES):
        for value in VALUES[option][:3]:
            if other := _with([rules], {option: value}):
                for part, options in found.items():
                    if _parts(rules).get(part) != _parts(other).get(part):
                        options.add(option)
    return found


def _tree(part: Part, options: list[str], samples: Sequence[Rules], chosen: dict[str, Any]) -> Any:
    """`{"is": …}`, or `{"by": an option, "branches": a tree for each of its values}`."""
    if (rules := _with(samples, chosen)) is None:
        return None
    if not options:
        return {"is": _parts(rules).get(part)}
    option, *rest = options
    branches = [_tree(part, rest, samples, chosen | {option: value}) for value in VALUES[option]]
    first, *others = filter(None, branches)
    matters = any(other != first for other in others)
    return {"by": option, "branches": branches} if matters else first


def rulebook() -> dict[str, Any]:
    samples = list(_samples())
    return {
        "presets": {name: preset.options for name, preset in PRESETS.items()},
        "defaults": Rules().options,
        "not_differences": NOT_DIFFERENCES,
        "values": {option: list(values) for option, values in VALUES.items()}
        | {"suits": list(map("".join, permutations(Rules.suits)))},
        "counts": {o: {"stand_in": n, "max": RANGES[o][-1]} for o, n in STAND_INS.items()},
        "symbols": {suit: symbol[0] for suit, symbol in SYMBOLS.items()},
        "clashes": [
            dict(zip(clash.options, values, strict=True))
            for clash in CONFLICTS
            for values in product(*map(VALUES.__getitem__, clash.options))
            if clash.arises(*values)
        ],
        "parts": [
            [part, _tree(part, sorted(options, key=lambda o: (len(VALUES[o]), o)), samples, {})]
            for part, options in _dependencies(samples).items()
        ],
    }


if __name__ == "__main__":
    text = json.dumps(rulebook(), ensure_ascii=False, separators=(",", ":"))
    TARGET.write_text(text + "\n", encoding="utf-8", newline="\n")
