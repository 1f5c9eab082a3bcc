"""Nicknames, table codes and ids: making them, and reading them as typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from random import Random

from pusoydos.protocol import Refused

MAX_NAME_LENGTH = 20
CODE_LENGTH = 6
_ID_LENGTH = 16
# No 0, 1, I, L or O, which look alike; no other vowel either, so that no code spells a word.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"

BOT_NAMES = ("Dado", "Nena", "Boyet", "Luz", "Totoy", "Inday", "Kiko", "Pacing", "Berto", "Maring")
NICKNAMES = (
    *("Mangga", "Ube", "Pandan", "Buko", "Taho", "Turon", "Lumpia", "Suman"),
    *("Maya", "Tarsier", "Kalabaw", "Bangus", "Narra", "Tala", "Ulan", "Alon"),
)
# Joiners and tag characters are invisible, but emoji and some scripts are spelled with them.
_SPELLING_MARKS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
# Digits, and Cyrillic and Greek letters, that pass for Latin ones. A capital I passes for an l.
_LOOK_ALIKES = str.maketrans(
    "01|i\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7",
    "olllabekmhopctyxsljabezhlkmnoptyx",
)


def nickname(rng: Random) -> str:
    return f"{rng.choice(NICKNAMES)} {rng.randrange(10, 100)}"


def clean_name(typed: str, longest: int = MAX_NAME_LENGTH, what: str = "name") -> str:
    """A name as one line of visible text."""
    kept = "".join(
        char
        for char in " ".join(typed.split())
        if unicodedata.category(char) not in ("Cc", "Cf", "Cs") or _SPELLING_MARKS.match(char)
    )
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if all(
        unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") or char in _BLANK_LETTERS
        for char in name
    ):
        raise Refused("bad_name", f"a {what} needs at least one visible character")
    if len(name) > longest:
        raise Refused("bad_name", f"a {what} may have at most {longest} characters")
    return name


def label(name: str, namesake: int) -> str:
    return f"{name} ({namesake})" if namesake else name


def namesake(name: str, labels: Iterable[str]) -> int:
    """0 if the name reads like none of the labels, and else the number that tells it apart."""
    taken = set(map(reading, labels))
    if not name or reading(name) not in taken:
        return 0
    return next(number for number in count(2) if reading(label(name, number)) not in taken)


@lru_cache(maxsize=4096)
def reading(name: str) -> str:
    """What is left of a name for someone who only glances at it."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    unseen = "Cf", "Mn", "Me", "Zs"
    seen = (c for c in letters if unicodedata.category(c) not in unseen and c not in _BLANK_LETTERS)
    return "".join(seen).translate(_LOOK_ALIKES)


def new_code(rng: Random, length: int = CODE_LENGTH) -> str:
    return "".join(rng.choices(CODE_LETTERS, k=length))


def read_code(typed: str, length: int = CODE_LENGTH) -> str | None:
    """A code as it is stored, or None if this cannot be one."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if len(code) == length and set(code) <= set(CODE_LETTERS) else None


def is_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and set(text) <= set(CODE_LETTERS.lower())


def new_id(rng: Random) -> str:
    """An id of 76 bits, too many to guess or to repeat."""
    return "".join(rng.choices(CODE_LETTERS.lower(), k=_ID_LENGTH))
