"""Names that nobody may take: those that pose as staff, advertise, or hold a word of the host's."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from pusoydos.protocol import Refused
from pusoydos.tables.names import reading

STAFF = (
    *("admin", "admins", "administrator", "administrador", "mod", "mods", "moderator", "staff"),
    *("official", "opisyal", "support", "system", "tagapamahala"),
)
# "Ma.Cristina" and "Dr. Co" are names, so only a known ending counts, and few of them after a gap.
_ADDRESS = re.compile(
    r"://|\bwww\b"
    r"|\w\.(app|bet|casino|cc|club|co|fun|games?|gg|info|io|link|live|ly|me|net|online|site)\b"
    r"|\w\.(top|tv|vip|win)\b"
    r"|\w\W*([.\u3002]|\bdot\b)\W*(com|org|ph|xyz)\b"
)
_BEFORE_SURNAME = re.compile(r"(?<=[^\W\d])\.(?=(Co|Ly)\b)")
_FOR_LETTERS = str.maketrans("3457@$!", "eastasi")


def check(name: str, site_name: str, refused: Iterable[str], of_group: bool = False) -> None:
    """A word matches whole words of the name, however written, unless a `*` opens an end."""
    plain = "".join(
        char
        for char in unicodedata.normalize("NFKD", name)
        if unicodedata.category(char) not in ("Cf", "Mn", "Me")
    )
    if _ADDRESS.search(_BEFORE_SURNAME.sub(" ", plain).casefold()):
        raise Refused("refused_name", "a name may not hold a web address")
    words = _words_of(plain)
    as_the_site = (letters(name) or name) == (letters(site_name) or site_name)
    # A group may well be the "Office Staff", but not the site's.
    as_staff = _holds(words, STAFF) and (not of_group or _holds(words, ("site", site_name)))
    if as_the_site or as_staff:
        raise Refused("refused_name", "a name may not pose as the site or its staff")
    if _holds(words, tuple(refused)):
        raise Refused("refused_name", "this site does not allow that name")


def letters(text: str) -> str:
    """Those that a text passes for."""
    return re.sub(r"[\W_]", "", reading(text.translate(_FOR_LETTERS)))


def _words_of(name: str) -> list[str]:
    """A capital starts a word, as in "BigAl". A digit is one by itself, so it can join any."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return list(map(letters, re.findall(r"[^\W\d_]+|[\d@$!|]", spaced)))


def _holds(words: list[str], refused: tuple[str, ...]) -> bool:
    whole = "".join(words)
    edges = {0, *accumulate(map(len, words))}
    return any(
        (open_start or at in edges) and (open_end or at + len(word) in edges)
        for open_start, word, open_end in _read(refused)
        if word in whole
        for at in range(len(whole))
        if whole.startswith(word, at)
    )


@lru_cache(maxsize=2)
def _read(refused: tuple[str, ...]) -> list[tuple[bool, str, bool]]:
    return [(word.startswith("*"), letters(word), word.endswith("*")) for word in refused]
