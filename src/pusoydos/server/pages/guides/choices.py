"""What a host can change about a rule set, with the rule set that each choice gives."""

from typing import Any

from pusoydos import Rules
from pusoydos.i18n import Translator
from pusoydos.rules.options import CHOICES, MAX_WINS, PRESETS
from pusoydos.server.pages.guides.topics import setting


def _after(rules: Rules, option: str, value: object) -> Rules:
    changes = {option: value}
    # Playing on and scoring by places go together, so the later choice carries the other along.
    if option == "play_on" and value:
        changes["scoring"] = "places"
    elif option == "scoring" and value != "places":
        changes["play_on"] = False
    return rules.replace(**changes)


def rule_set_name(rules: Rules, t: Translator) -> str:
    return t(f"preset.{rules.name}") if rules.name else t("rules.house")


def choices(rules: Rules, t: Translator) -> dict[str, Any]:
    """Everything that the host's editor offers, so that the browser needs no rules of its own."""
    options = {}
    for option, values in CHOICES.items():
        if option != "players":
            outcomes = [_after(rules, option, value) for value in values]
            options[option] = [
                {
                    "label": t(f"rules.{option}.{setting(outcome, option)}.label"),
                    "chosen": outcome == rules,
                    "changes": dict(outcome.options.items() - rules.options.items())
                    | {option: value},
                }
                for value, outcome in zip(values, outcomes, strict=True)
            ]
    presets = [
        {
            "id": name,
            "name": rule_set_name(preset, t),
            "about": t(f"rules.preset.{name}.about"),
            "suits": preset.suits,
        }
        for name, preset in PRESETS.items()
    ]
    return {
        "presets": presets,
        "players": CHOICES["players"],
        "max_wins": MAX_WINS,
        "options": options,
    }
