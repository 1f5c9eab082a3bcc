"""How a record's lines call its players: by number, or by the name that its header gives."""

import re
import unicodedata
from collections.abc import Mapping

_NUMBERED = re.compile(r"(?:player|p)? ?(\d{1,9})")
_NUMBERED_MOVER = re.compile(r"((?:player|p) ?\d+)\b(.*)")
_HOW_TO_NAME = "put a line such as 'Player 1: Ana' above the deal"


def read_seat(text: str, players: int) -> int:
    """The seat that `2`, `p2` or `player 2` stands for."""
    found = _NUMBERED.fullmatch(text)
    if not found or not 1 <= int(found[1]) <= players:
        raise ValueError(f"the players are P1 to P{players}, not {text[:20].upper()!r}")
    return int(found[1]) - 1


def _plain(name: str) -> str:
    """Without what changes when a name is typed twice: case, spacing, accents and quotes."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (c for c in letters if unicodedata.category(c) not in ("Mn", "Pi", "Pf", "Cf"))
    return " ".join(re.sub("[\"']", "", "".join(kept)).split())


class Players:
    """Takes text in lower case, with single spaces."""

    def __init__(self, count: int, names: Mapping[int, str]) -> None:
        self._count = count
        self._seats: dict[str, list[int]] = {}
        for seat, name in sorted(names.items()):
            if seat < count and _plain(name):
                self._seats.setdefault(_plain(name), []).append(seat)

    def knows(self, text: str) -> bool:
        return bool(_NUMBERED.fullmatch(text)) or _plain(text) in self._seats

    def seat(self, text: str) -> int:
        if _NUMBERED.fullmatch(text):
            return read_seat(text, self._count)
        seats, numbers = self._seats.get(_plain(text), []), f"write P1 to P{self._count}"
        if len(seats) > 1:
            raise ValueError(f"several players are called {text[:30]!r}: {numbers}")
        if not seats:
            mend = "spell it as its Player line does" if self._seats else _HOW_TO_NAME
            raise ValueError(f"no player is called {text[:30]!r}: {mend}, or {numbers}")
        return seats[0]

    def opening(self, text: str) -> tuple[str, str] | None:
        """The player that `p2 3d` or `tita baby 3d` begins with, and the rest."""
        if found := _NUMBERED_MOVER.fullmatch(text):
            return found[1], found[2]
        words = text.split() if self._seats else []
        for length in range(min(len(words) - 1, 8), 0, -1):
            if _plain(name := " ".join(words[:length])) in self._seats:
                return name, " ".join(words[length:])
        return None
