"""People's names as text that can neither break a record nor drive a terminal."""

import re
import sys
import unicodedata

from pusoydos.record.model import MAX_NAME_LENGTH

# Emoji and several scripts are spelled with the joiners, and regional flags with the tags.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?|[“”„](.*)[“”]\s*(?:#.*)?')
_ESCAPE = re.compile(r'\\(?:u\{([0-9a-f]{1,6})\}|(["\\]))', re.IGNORECASE)


def visible(text: str) -> str:
    r"""The text with each control, line break or direction mark spelled out, as in \u{1b}."""
    return "".join([c if _is_harmless(c) else f"\\u{{{ord(c):x}}}" for c in text])


def _is_harmless(character: str) -> bool:
    # Unassigned code points pass: they are emoji newer than this Python's Unicode tables.
    category = unicodedata.category(character)
    return category not in ("Cc", "Cf", "Cs", "Zl", "Zp") or bool(_JOINERS.match(character))


def quote(name: str) -> str:
    return '"' + visible(_limited(name).replace("\\", "\\\\").replace('"', '\\"')) + '"'


def unquote(text: str) -> str:
    """Read a name in straight quotes, in a word processor's curly ones, or bare."""
    if quoted := _QUOTED.fullmatch(text):
        return _limited(_ESCAPE.sub(_unescape, quoted[1] or quoted[2] or ""))
    if text.startswith('"'):
        raise ValueError('a name in quotes must end at its closing quote: write \\" for one inside')
    return _limited(re.split(r"(?:^|\s)#(?:\s|$)", text)[0].strip())


def _unescape(escape: re.Match[str]) -> str:
    if escape[2]:
        return escape[2]
    if (code := int(escape[1], 16)) > sys.maxunicode:
        raise ValueError(f"{escape[0]} is no character")
    return chr(code)


def _limited(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name is limited to {MAX_NAME_LENGTH} characters, not {len(name)}")
    return name
