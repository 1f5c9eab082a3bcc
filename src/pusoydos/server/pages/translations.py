"""The site's words in each language, and choosing a visitor's language."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable

DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ALIASES = {"fil": "tl"}
_PREFERENCE = re.compile(r"\s*([A-Za-z]+)[\w-]*\s*(?:;\s*[qQ]\s*=\s*([01](?:\.\d*)?)\s*)?")
_MAX_PREFERENCES = 20


@dataclass(frozen=True, slots=True)
class Translator:
    """One language. Calling it gives a sentence as plain text."""

    language: str
    namespaces: Mapping[str, Mapping[str, str]]
    messages: Mapping[str, str]
    """Every namespace's messages together: no two namespaces share a key."""

    def __call__(self, key: str, /, **values: object) -> str:
        if key not in self.messages:
            key += ".one" if values.get("count") == 1 else ".other"
        return PLACEHOLDER.sub(lambda found: str(values[found[1]]), self.messages[key])


def read_translators(locales: Traversable) -> dict[str, Translator]:
    """A translator for each folder of `locales`, the default language first."""
    translators = {}
    folders = [folder for folder in locales.iterdir() if folder.is_dir()]
    for folder in sorted(folders, key=lambda f: (f.name != DEFAULT_LANGUAGE, f.name)):
        namespaces = {
            # From bytes, so that a file saved by Notepad with a byte-order mark reads too.
            file.name.removesuffix(".json"): json.loads(file.read_bytes())
            for file in folder.iterdir()
            if file.name.endswith(".json") and not file.name.startswith(".")
        }
        messages = {key: text for space in namespaces.values() for key, text in space.items()}
        translators[folder.name] = Translator(folder.name, namespaces, messages)
    return translators


def choose_language(available: Mapping[str, object], *wishes: str) -> str:
    """The first wish that can be met. Each is a language tag or an Accept-Language header."""
    for wish in wishes:
        found = map(_PREFERENCE.fullmatch, wish.split(",", _MAX_PREFERENCES)[:_MAX_PREFERENCES])
        weighted = [(float(match[2] or 1), match[1].lower()) for match in found if match]
        for weight, tag in sorted(weighted, key=lambda pair: -pair[0]):
            if weight and (language := _ALIASES.get(tag, tag)) in available:
                return language
    return DEFAULT_LANGUAGE
