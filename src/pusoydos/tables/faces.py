"""Which face a seat wears. The browser draws them, from web/static/js/board/face-parts.js.

A person's face is four digits: two for the look, then the skin, then the colours. A bot's is the
id of a character, which no person can wear.
"""

from hashlib import sha256
from itertools import product

from pusoydos.protocol import Refused

LOOKS, SKINS, COLOURS = 24, 5, 6
_HIJABS = "11", "21"
_OF_PEOPLE = tuple(
    f"{look:02}{skin}{colours}"
    for look, skin, colours in product(range(LOOKS), range(SKINS), range(COLOURS))
)
# Nobody is given a faith that they did not choose.
_UNASKED = tuple(face for face in _OF_PEOPLE if not face.startswith(_HIJABS))

OF_BOT = {
    "Kiko": "bunso",
    "Totoy": "totoy",
    "Nena": "nene",
    "Luz": "tita",
    "Boyet": "kuya",
    "Berto": "kapitan",
    "Dado": "lolo",
    "Pacing": "lola",
    "Inday": "tita",
    "Maring": "lola",
}
"""By the name of a house bot, so that a name and its face suit each other."""
_REGULARS = {
    "medium": ("Nena", "Luz", "Boyet"),
    "hard": ("Berto", "Boyet", "Dado"),
    "master": ("Pacing", "Dado", "Berto"),
}
_BEGINNERS = ("Kiko", "Totoy", "Nena")


def checked(face: str) -> str:
    if face not in _OF_PEOPLE:
        limits = f"a look under {LOOKS}, a skin under {SKINS} and colours under {COLOURS}"
        raise Refused("bad_request", f"a face is four digits, such as 0712: {limits}")
    return face


def of_guest(guest: str, chosen: str) -> str:
    """Until they choose, one that follows from their id."""
    return chosen or _UNASKED[int.from_bytes(sha256(guest.encode()).digest()[:4]) % len(_UNASKED)]


def bot_names(level: str) -> tuple[str, ...]:
    """Every name for a house bot, with those whose characters play at about this level first."""
    return tuple(dict.fromkeys([*_REGULARS.get(level, _BEGINNERS), *OF_BOT]))
