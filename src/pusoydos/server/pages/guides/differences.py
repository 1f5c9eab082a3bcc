"""What a rule set is called, and how it differs from the preset that it is most like."""

from pusoydos import PRESETS, Rules
from pusoydos.i18n import Translator

KEPT_BY_PRESETS = ("players", "wins_needed", "match_deals", "match_loss")
"""What a table chooses apart from its preset."""
NOT_DIFFERENCES = ("players", "wins_needed")
"""A preset is still itself with these changed."""


def rule_set_name(rules: Rules, t: Translator) -> str:
    return t(f"preset.{rules.name}") if rules.name else t("rules.house")


def nearest_preset(rules: Rules) -> tuple[str, list[str]]:
    """Its name, and the options in which these rules differ from it."""
    own = rules.options
    differences = {
        name: [
            option
            for option, value in preset.options.items()
            if own[option] != value and option not in NOT_DIFFERENCES
        ]
        for name, preset in PRESETS.items()
    }
    return min(differences.items(), key=lambda found: len(found[1]))
