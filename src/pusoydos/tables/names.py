"""Nicknames, table codes and ids: making them, and reading them as typed."""

import re
import unicodedata
from random import Random

from pusoydos.protocol import Refused

MAX_NAME_LENGTH = 20
CODE_LENGTH = 6
# No 0, 1, I, L or O, which look alike; no other vowel either, so that no code spells a word.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"

BOT_NAMES = ("Dado", "Nena", "Boyet", "Luz", "Totoy", "Inday", "Kiko", "Pacing", "Berto", "Maring")
_NICKNAMES = (
    *("Mangga", "Ube", "Pandan", "Buko", "Taho", "Turon", "Lumpia", "Suman"),
    *("Maya", "Tarsier", "Kalabaw", "Bangus", "Narra", "Tala", "Ulan", "Alon"),
)
# Joiners and tag characters are invisible, but emoji and some scripts are spelled with them.
_SPELLING_MARKS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def nickname(rng: Random) -> str:
    return f"{rng.choice(_NICKNAMES)} {rng.randrange(10, 100)}"


def clean_name(typed: str) -> str:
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
        raise Refused("bad_name", "a name needs at least one visible character")
    if len(name) > MAX_NAME_LENGTH:
        raise Refused("bad_name", f"a name may have at most {MAX_NAME_LENGTH} characters")
    return name


def new_code(rng: Random) -> str:
    return "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """A table's code as it is stored, or None if this cannot be one."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else None


def new_id(rng: Random) -> str:
    """An id of 76 bits, too many to guess or to repeat."""
    return "".join(rng.choices(CODE_LETTERS.lower(), k=16))
