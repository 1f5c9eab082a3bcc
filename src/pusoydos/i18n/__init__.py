"""The words of `web/locales`, for pages, the coach and the command line. Private."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta, timezone
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

DEFAULT_LANGUAGE = "en"
PHILIPPINES = timezone(timedelta(hours=8))
"""The day turns at one moment for everyone, so that friends anywhere share a puzzle."""
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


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
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), self.messages[key])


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


@cache
def translators() -> Mapping[str, Translator]:
    """The shipped languages, read once."""
    return read_translators(files("pusoydos") / "web" / "locales")


def translator(language: str) -> Translator:
    if language not in translators():
        known = ", ".join(translators())
        raise ValueError(f"language must be one of {known}, not {language!r:.40}")
    return translators()[language]
