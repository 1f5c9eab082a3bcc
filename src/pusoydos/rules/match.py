"""Deals, one after another, until someone has won enough of them."""

from __future__ import annotations

from dataclasses import dataclass, field

from pusoydos.rules.deal import Deal, Seed
from pusoydos.rules.options import Rules


@dataclass(frozen=True, slots=True)
class Match:
    """The standing of a match: who won each finished deal, and the stakes so far."""

    rules: Rules
    winners: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    """Stakes by seat, summed over the finished deals."""
    wins: tuple[int, ...] = field(init=False)
    """Deals won, by seat."""

    def __post_init__(self) -> None:
        seats = range(self.rules.players)
        object.__setattr__(self, "totals", self.totals or (0,) * len(seats))
        object.__setattr__(self, "wins", tuple([self.winners.count(seat) for seat in seats]))

    @property
    def is_over(self) -> bool:
        return self.rules.wins_needed in self.wins

    @property
    def winner(self) -> int | None:
        return self.winners[-1] if self.is_over else None

    def next_deal(self, seed: Seed = None) -> Deal:
        """Shuffle the next deal, giving the last winner the lead where the rules say so."""
        self._check_unfinished()
        leader = self.winners[-1] if self.winners and self.rules.winner_leads else None
        return Deal.shuffled(self.rules, seed, leader=leader)

    def add(self, deal: Deal) -> Match:
        """The match after one more finished deal."""
        self._check_unfinished()
        if deal.rules != self.rules:
            raise ValueError("the deal was played under other rules than the match")
        if (scores := deal.scores) is None:
            raise ValueError("the deal is not over")
        totals = tuple([total + score for total, score in zip(self.totals, scores, strict=True)])
        return Match(self.rules, (*self.winners, deal.out[0]), totals)

    def _check_unfinished(self) -> None:
        if self.is_over:
            raise ValueError("the match is over")
