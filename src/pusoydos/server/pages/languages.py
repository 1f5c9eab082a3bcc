"""Choosing a visitor's language."""

import re
from collections.abc import Mapping

from pusoydos.i18n import DEFAULT_LANGUAGE

_ALIASES = {"fil": "tl"}
_PREFERENCE = re.compile(r"\s*([A-Za-z]+)[\w-]*\s*(?:;\s*[qQ]\s*=\s*([01](?:\.\d*)?)\s*)?")
_MAX_PREFERENCES = 20


def choose_language(available: Mapping[str, object], *wishes: str) -> str:
    """The first wish that can be met. Each is a language tag or an Accept-Language header."""
    for wish in wishes:
        found = map(_PREFERENCE.fullmatch, wish.split(",", _MAX_PREFERENCES)[:_MAX_PREFERENCES])
        weighted = [(float(match[2] or 1), match[1].lower()) for match in found if match]
        for weight, tag in sorted(weighted, key=lambda pair: -pair[0]):
            if weight and (language := _ALIASES.get(tag, tag)) in available:
                return language
    return DEFAULT_LANGUAGE
