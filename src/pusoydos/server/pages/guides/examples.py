"""Pictured examples. The cards are chosen here; the rules put them in order and judge them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pusoydos import Deal, Rules
from pusoydos.i18n import Translator

NAMES = ("Ana", "Ben", "Cora", "Dado")
_CARDS_LEFT = {2: (4,), 3: (4, 10), 4: (4, 4, 10)}


@dataclass(frozen=True, slots=True)
class Row:
    cards: str = ""
    label: str = ""
    note: str = ""
    backs: int = 0
    """Cards drawn face down."""


@dataclass(frozen=True, slots=True)
class Example:
    kind: Literal["rising", "plays", "refused", "trick", "payout"]
    """`rising`: each row beats the one before. `plays`, `refused`: each is a play, or is none.
    `trick`: moves in turn, then what follows. `payout`: each seat's stakes."""
    caption: str
    rows: tuple[Row, ...]


class Illustrator:
    """Draws examples for one rule set in one language.

    Cards are written with `a` to `d` for the rule set's suits, low to high: `3a` is the lowest
    card and `2d` the highest, whatever the order of suits.
    """

    def __init__(self, rules: Rules, t: Translator) -> None:
        self.rules, self.t = rules, t
        self._suits = str.maketrans("abcd", rules.suits)

    def cards(self, pattern: str) -> str:
        return pattern.translate(self._suits)

    def rising(self, caption: str, *patterns: str, named: bool = False) -> Example:
        """Those of the groups that are plays, weakest first."""
        found = [
            (play.strength, cards)
            for cards in map(self.cards, patterns)
            if (play := self.rules.classify(cards))
        ]
        return Example("rising", caption, self._rows((c for _, c in sorted(found)), named))

    def plays(self, caption: str, *patterns: str) -> Example:
        return Example("plays", caption, self._rows(map(self.cards, patterns), named=True))

    def refused(self, caption: str, *patterns: str) -> Example:
        """Those of the groups that are no play."""
        groups = [c for c in map(self.cards, patterns) if self.rules.classify(c) is None]
        return Example("refused", caption, self._rows(groups, named=False))

    def trick(self, caption: str, hands: tuple[str, ...], *moves: str) -> Example:
        """Ana leads, these moves are made, and the last row says what the rules do next."""
        t = self.t
        rules = self.rules.replace(players=len(hands))
        deal = Deal.from_hands(rules, map(self.cards, hands), leader=0)
        rows = []
        for move in moves:
            seat = deal.turn
            cards = "" if move == "pass" else self.cards(move)
            deal = deal.play(cards or move)
            went_out = "" if deal.counts[seat] else t("rules.trick.out")
            rows.append(Row(cards, NAMES[seat], went_out if cards else t("rules.trick.pass")))
        if deal.is_over:
            rows.append(Row(note=t("rules.trick.over")))
        else:
            task = t("rules.trick.answers") if deal.to_beat else t("rules.trick.leads")
            rows.append(Row(label=NAMES[deal.turn], note=task))
        return Example("trick", caption, tuple(rows))

    def payout(self, caption: str) -> Example:
        """What each seat wins or pays for a deal that Ana has just won."""
        rules, t = self.rules, self.t
        sizes = (1,) * rules.players if rules.play_on else (1, *_CARDS_LEFT[rules.players])
        deck = iter(rules.deck)
        deal = Deal.from_hands(rules, [[next(deck) for _ in range(size)] for size in sizes])
        while (scores := deal.scores) is None:
            deal = deal.play(deal.legal_moves()[0])
        rows = []
        for seat, (count, score) in enumerate(zip(deal.counts, scores, strict=True)):
            if seat in deal.out:
                label = t(f"rules.payout.out.{deal.out.index(seat) + 1}", name=NAMES[seat])
            else:
                label = t("rules.payout.left", name=NAMES[seat], count=count)
            note = f"{score:+}".replace("-", "−") if score else "0"
            rows.append(Row(label=label, note=note, backs=count))
        return Example("payout", caption, tuple(rows))

    def _rows(self, groups: Iterable[str], named: bool) -> tuple[Row, ...]:
        rows = []
        for cards in groups:
            play = self.rules.classify(cards) if named else None
            rows.append(Row(cards, self.t(f"rules.kind.{play.kind.value}") if play else ""))
        return tuple(rows)
