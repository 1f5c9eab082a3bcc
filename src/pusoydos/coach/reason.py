"""A reason as facts, and as a sentence in any of the site's languages."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pusoydos.record.model import default_name
from pusoydos.rules.cards import Card, spell

_LOCALES = files("pusoydos") / "web" / "locales"


def languages() -> list[str]:
    return sorted(folder.name for folder in _LOCALES.iterdir() if folder.is_dir())


@cache
def _sentences(language: str) -> dict[str, str]:
    if language not in languages():
        raise ValueError(f"language must be one of {', '.join(languages())}, not {language!r:.40}")
    sentences: dict[str, str] = json.loads((_LOCALES / language / "coach.json").read_bytes())
    return sentences


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move is good or bad. `code` picks the sentence, and the rest fill its gaps."""

    code: str
    cards: tuple[Card, ...] = ()
    seat: int | None = None
    count: int | None = None
    versus: int | None = None

    def text(self, language: str = "en", names: Sequence[str] | None = None) -> str:
        """The sentence. `names` are the players', by seat."""
        sentences, key = _sentences(language), f"reason.{self.code}"
        if key not in sentences:
            key += ".one" if self.count == 1 else ".other"
        seat = self.seat or 0
        name = (names and names[seat]) or default_name(seat)
        facts = {"cards": spell(self.cards), "count": self.count, "versus": self.versus}
        return sentences[key].format(name=name, **facts)

    def as_json(self) -> dict[str, object]:
        facts = {"seat": self.seat, "count": self.count, "versus": self.versus}
        return {"code": self.code, "cards": list(map(str, self.cards)), **facts}

    def __str__(self) -> str:
        return self.text()
