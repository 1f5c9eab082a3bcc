"""What a host can change about a rule set, with the rule set that each choice gives."""

from typing import Any

from pusoydos import Rules
from pusoydos.i18n import Translator
from pusoydos.rules.options import CHOICES, LATER_CHOICES, MAX_WINS, PRESETS, RANGES
from pusoydos.server.pages.guides.clashes import change
from pusoydos.server.pages.guides.differences import KEPT_BY_PRESETS, rule_set_name
from pusoydos.server.pages.guides.topic import as_text
from pusoydos.server.pages.guides.topics import ending
from pusoydos.server.pages.guides.variations import SWITCHED_ON

_GROUPS = {
    "cards": ("hand_size", "spare_card", "suits"),
    "fives": ("straights", "flushes"),
    "turns": ("winner_leads", "pass_locks", "play_on"),
    "paying": ("scoring", "twos_finish", "twos_left", "wins_needed"),
    "rare": ("triples", "exchange", "bombs", "fours", "last_card"),
}
_CLASHES_LIKE = {"twos_left": "twos_finish"}
"""Options that conflict for another's reason, which is then given once."""
_VALUES = {**CHOICES, **LATER_CHOICES}


def _label(option: str, value: object, t: Translator) -> str:
    return str(value) if option == "players" else t(f"rules.{option}.{as_text(value)}.label")


def _choice(rules: Rules, option: str, value: object, t: Translator) -> dict[str, Any]:
    outcome, changes, clashes = change(rules, option, value)
    label, note = _label(option, value, t), ""
    if clashes:
        pairs = dict.fromkeys((one, _CLASHES_LIKE.get(two, two)) for one, two in clashes)
        reasons = [t(f"rules.clash.{first}.{second}") for first, second in pairs]
        others = [
            t("rules.clash.change", title=t(f"rules.{other}.title"), label=_label(other, to, t))
            for other, to in changes.items()
            if other != option
        ]
        note = " ".join([*reasons, t("rules.clash.also", label=label, others=", ".join(others))])
    return {"label": label, "chosen": outcome == rules, "changes": changes, "note": note}


def values_of(rules: Rules, option: str, t: Translator) -> list[dict[str, Any]]:
    """Each value that an option may take. `note` says what else it would change, and why."""
    return [_choice(rules, option, value, t) for value in _VALUES[option]]


def _endings(rules: Rules, t: Translator) -> list[dict[str, Any]]:
    return [
        {
            "option": option,
            "label": t(f"rules.{option}.label"),
            "unit": t(f"rules.{option}.unit"),
            "chosen": option == ending(rules),
            "changes": {"match_deals": 0, "match_loss": 0}
            | {option: getattr(rules, option) or SWITCHED_ON[option]},
            "max": span[-1],
        }
        for option, span in RANGES.items()
    ]


def _has_spare_card(rules: Rules) -> bool:
    """Whether that option is worth showing: it is switched on, or would do something."""
    return rules.spare_card == "lowest" or rules.replace(spare_card="lowest").deals_spare_card


def choices(rules: Rules, t: Translator) -> dict[str, Any]:
    """Everything that the host's editor offers, so that the browser needs no rules of its own."""
    presets = [
        {
            "id": name,
            "name": rule_set_name(preset, t),
            "about": t(f"rules.preset.{name}.about"),
            "suits": preset.suits,
            "changes": {o: v for o, v in preset.options.items() if o not in KEPT_BY_PRESETS},
        }
        for name, preset in PRESETS.items()
    ]
    return {
        "presets": presets,
        "players": CHOICES["players"],
        "max_wins": MAX_WINS,
        "options": {option: values_of(rules, option, t) for option in _VALUES},
        "endings": _endings(rules, t),
        "idle": [] if _has_spare_card(rules) else ["spare_card"],
        "groups": [
            {"title": t(f"rules.group.{name}"), "options": options, "rare": name == "rare"}
            for name, options in _GROUPS.items()
        ],
    }
