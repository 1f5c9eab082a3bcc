"""A reason as facts, and as a sentence in any of the site's languages."""

from collections.abc import Sequence
from dataclasses import dataclass

from pusoydos.i18n import translator
from pusoydos.record.model import default_name
from pusoydos.rules.cards import Card, spell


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
        seat = self.seat or 0
        name = (names and names[seat]) or default_name(seat)
        facts = {"cards": spell(self.cards), "count": self.count, "versus": self.versus}
        return translator(language)(f"reason.{self.code}", name=name, **facts)

    def as_json(self) -> dict[str, object]:
        facts = {"seat": self.seat, "count": self.count, "versus": self.versus}
        return {"code": self.code, "cards": list(map(str, self.cards)), **facts}

    def __str__(self) -> str:
        return self.text()
