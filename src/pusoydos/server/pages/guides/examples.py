"""Pictured examples. The cards are chosen here; the rules put them in order and judge them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pusoydos import Deal, Rules
from pusoydos.i18n import Translator
from pusoydos.server.pages.guides.clashes import change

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
    kind: Literal["rising", "plays", "refused", "barred", "trick", "exchange", "payout", "tally"]
    """`rising`: each row beats the one before. `plays`, `refused`: each is a play, or is none.
    `barred`: each is a play, but not legal here. `trick`, `exchange`: moves in turn, then what
    follows. `payout`: each seat's stakes. `tally`: each seat's cards, wins or total."""
    caption: str
    rows: tuple[Row, ...]


def _signed(stakes: int) -> str:
    return f"{stakes:+}".replace("-", "−") if stakes else "0"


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
        """Those of the groups that are plays."""
        groups = [c for c in map(self.cards, patterns) if self.rules.classify(c)]
        return Example("plays", caption, self._rows(groups, named=True))

    def refused(self, caption: str, *patterns: str) -> Example:
        """Those of the groups that are no play."""
        groups = [c for c in map(self.cards, patterns) if self.rules.classify(c) is None]
        return Example("refused", caption, self._rows(groups, named=False))

    def trick(self, caption: str, hands: tuple[str, ...], *moves: str) -> Example:
        """Ana leads, these moves are made, and the last row says what the rules do next."""
        t = self.t
        deal = self._deal(hands, leader=0)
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

    def leads(self, allowed: str, barred: str, hands: tuple[str, ...]) -> list[Example]:
        """What Ana may lead from her hand, and what she may not."""
        deal = self._deal(hands, leader=0)
        legal = deal.legal_moves()
        others = [play for play in deal.view(0).plays if play not in legal]
        return [
            Example("plays", allowed, self._rows(map(str, legal), named=True)),
            Example("barred", barred, self._rows(map(str, others), named=False)),
        ]

    def exchange(self, caption: str, hands: tuple[str, ...], returned: str) -> Example:
        """Ben lost the last deal to Ana, who gives this card back."""
        t, back = self.t, self.cards(returned)
        deal = self._deal(hands, tribute=(1, 0))
        assert deal.exchange
        rows = (
            Row(str(deal.exchange.given), NAMES[1], t("rules.exchange.gives")),
            Row(back, NAMES[0], t("rules.exchange.returns")),
            Row(note=t("rules.exchange.done")),
        )
        return Example("exchange", caption, rows)

    def undealt(self) -> int:
        """How many cards stay out of every deal."""
        return len(self.rules.deck) - sum(Deal.shuffled(self.rules, 0).counts)

    def dealing(self, caption: str) -> Example:
        sizes = sorted(Deal.shuffled(self.rules, 0).counts, reverse=True)
        counts = list(zip(NAMES, sizes, strict=False))
        if spare := self.undealt():
            counts.append((self.t("rules.out_of_play"), spare))
        rows = [Row(label=label, note=str(count), backs=count) for label, count in counts]
        return Example("tally", caption, tuple(rows))

    def standing(self, caption: str) -> Example:
        """A match that has just ended with Ana ahead: in stakes, or else in deals won."""
        rules = self.rules
        labels = [self.t("rules.standing.winner", name=NAMES[0]), *NAMES[1 : rules.players]]
        if rules.match_deals or rules.match_loss:
            lost = rules.match_loss or rules.match_deals
            totals = (lost, *[0] * (rules.players - 2), -lost)
            notes = list(map(_signed, totals))
        else:
            notes = [str(max(rules.wins_needed - seat, 0)) for seat in range(rules.players)]
        rows = tuple(Row("", label, note) for label, note in zip(labels, notes, strict=True))
        return Example("tally", caption, rows)

    def going_out(self, caption: str, *hands: str) -> Example:
        """Ana goes out on the first of these, and the others are left with theirs."""
        held = [self.cards(hand) for hand in hands[: self.rules.players]]
        deal = Deal.from_hands(self.rules, held, leader=0).play(held[0])
        labels = [self.t("rules.payout.goes_out", name=NAMES[0]), *NAMES[1:]]
        rows = [
            Row(held[seat], labels[seat], _signed(score))
            for seat, score in enumerate(deal.scores or ())
        ]
        return Example("payout", caption, tuple(rows))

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
            rows.append(Row(label=label, note=_signed(score), backs=count))
        return Example("payout", caption, tuple(rows))

    def _deal(
        self,
        hands: tuple[str, ...],
        leader: int | None = None,
        tribute: tuple[int, int] | None = None,
    ) -> Deal:
        """These hands, at a table with as many seats."""
        rules = change(self.rules, "players", len(hands)).rules
        return Deal.from_hands(rules, map(self.cards, hands), leader=leader, tribute=tribute)

    def _rows(self, groups: Iterable[str], named: bool) -> tuple[Row, ...]:
        rows = []
        for cards in groups:
            play = self.rules.classify(cards) if named else None
            rows.append(Row(cards, self.t(f"rules.kind.{play.kind.value}") if play else ""))
        return tuple(rows)
