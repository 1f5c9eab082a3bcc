"""Where the sources ask for a translated message, found by reading them."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import pusoydos

PACKAGE = Path(pusoydos.__file__).parent
LOCALES = PACKAGE / "web" / "locales"
LANGUAGES = sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())

_CALL = re.compile(r"(?<![\w$])t\(")
_KEY = re.compile(r"""(["'`])([a-z]\w*\.[\w.\-\0]*)\1""")
# What fills a gap in a key: `${x}` in a script, {x} in an f-string, "a." ~ x in a template.
_GAPS = {
    ".js": [(r"\$\{(?:[^{}]|\{[^{}]*\})*\}", "\0")],
    ".py": [(r"(?<=[\w.])\{[^{}\n]+\}(?=[.\"])|(?<=\.)\{[^{}\n]+\}", "\0")],
    ".html": [
        (r'" ~ [^~"]+ ~ "', "\0"),
        (r'" ~ (?:\([^()]*\)|[\w.\[\]-]+)', '\0"'),
    ],
}


class Call(NamedTuple):
    where: str
    key: str
    """With NUL for each part that is only known when the code runs."""
    values: frozenset[str] | None
    """The placeholders that it fills; None if they cannot be read from the call."""


def _unique(pairs):
    keys = [key for key, _ in pairs]
    assert len(keys) == len(set(keys)), f"twice in a file: {[k for k in keys if keys.count(k) > 1]}"
    return dict(pairs)


def namespaces(language):
    return {
        file.stem: json.loads(file.read_bytes(), object_pairs_hook=_unique)
        for file in sorted((LOCALES / language).glob("*.json"))
    }


def messages(language):
    return {key: text for space in namespaces(language).values() for key, text in space.items()}


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def sources():
    """Each file that may speak to a player, by name."""
    files = [*(PACKAGE / "web").rglob("*.js"), *(PACKAGE / "web").rglob("*.html")]
    files += [*(PACKAGE / "server").rglob("*.py"), *(PACKAGE / "coach").rglob("*.py")]
    return {file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in files}


def _with_gaps(name, text):
    for pattern, gap in _GAPS[Path(name).suffix]:
        # A call may stand inside a gap, so what the gaps held is kept for searching too.
        held = " ".join(found[0][2:-1] for found in re.finditer(pattern, text) if "t(" in found[0])
        text = f"{re.sub(pattern, gap, text)}\n{held}"
    return text


def _arguments(text, start):
    """The comma-separated parts from `start` to the bracket that closes them."""
    parts, depth = [""], 0
    for char in text[start:]:
        depth += (char in "([{") - (char in ")]}")
        if depth < 0:
            break
        if char == "," and not depth:
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts if part.strip()]


def _values(name, arguments):
    if name.endswith(".js") and arguments:
        if not arguments[0].startswith("{"):
            return None
        arguments = _arguments(arguments[0], 1)
    names = [re.match(r"\w+", argument) for argument in arguments]
    return frozenset(found[0] for found in names) if all(names) else None


def calls(name, text):
    """The calls of `t` that name their key on the spot."""
    text = _with_gaps(name, text)
    for found in _CALL.finditer(text):
        first, *rest = _arguments(text, found.end()) or [""]
        for key in _KEY.finditer(first):
            yield Call(name, key[2], _values(name, rest))


def mentions(name, text):
    """Every string shaped like a key, since some reach `t` through a variable."""
    return {found[2] for found in _KEY.finditer(_with_gaps(name, text))}


def keys_for(wanted, keys):
    """The keys that a call could ask for."""
    pattern = re.compile(".+".join(map(re.escape, wanted.split("\0"))) + r"(\.one|\.other)?")
    return {key for key in keys if pattern.fullmatch(key)}
