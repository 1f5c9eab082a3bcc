"""A rule set on one line: a preset, then the options that differ from it."""

import re
from collections.abc import Iterable

from pusoydos.rules.options import PRESETS, Rules

_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_DASHES = re.compile(r"[\-_\u2010-\u2015]")


def write_rules(rules: Rules) -> str:
    def changes(preset: str) -> list[str]:
        usual = PRESETS[preset].options
        return [
            f"{option}={('yes' if value else 'no') if isinstance(value, bool) else value}"
            for option, value in rules.options.items()
            if value != usual[option]
        ]

    nearest = min(PRESETS, key=lambda preset: len(changes(preset)))
    return ", ".join([nearest, *changes(nearest)])


def read_rules(text: str) -> Rules:
    """Read `big-two, players=3`. Without a preset, the options change the default one."""
    words = re.findall(r"[^\s,;]+", "=".join(part.strip() for part in text.split("=")))
    first_option = next((index for index, word in enumerate(words) if "=" in word), len(words))
    return rules_from("-".join(words[:first_option]) or "spades-high", words[first_option:])


def rules_from(preset: str, options: Iterable[str]) -> Rules:
    """A preset with options changed, each typed as `name=value`."""
    changes: dict[str, object] = {}
    for option in options:
        name, equals, value = (part.strip().lower() for part in option.partition("="))
        if not equals:
            raise ValueError(f"write an option as name=value, like players=3, not {option!r:.40}")
        name = _DASHES.sub("_", name)
        if name in changes:
            raise ValueError(f"the option {name!r:.40} is given twice")
        is_number = re.fullmatch(r"\d{1,9}", value)
        changes[name] = int(value) if is_number else _SWITCHES.get(value, _DASHES.sub("_", value))
    return Rules.preset(_DASHES.sub("-", preset.strip().lower()), **changes)
