"""Deals, one after another, until the rules name a winner."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from pusoydos.rules.deal import Deal, Seed
from pusoydos.rules.options import Rules
from pusoydos.rules.position import others


@dataclass(frozen=True, slots=True)
class Match:
    """The standing of a match: who won each finished deal, and the stakes so far."""

    rules: Rules
    winners: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    """Stakes by seat, summed over the finished deals."""
    loser: int | None = None
    """Under `exchange`, the seat that gives the last winner a card in the next deal."""
    tiebreak: bool = False
    """Whether the match has reached its end, and goes on only because the top totals are tied."""
    wins: tuple[int, ...] = field(init=False)
    """Deals won, by seat."""

    def __post_init__(self) -> None:
        seats = range(self.rules.players)
        object.__setattr__(self, "totals", self.totals or (0,) * len(seats))
        object.__setattr__(self, "wins", tuple([self.winners.count(seat) for seat in seats]))

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def winner(self) -> int | None:
        if not (self.rules.match_deals or self.rules.match_loss):
            return self.winners[-1] if self.rules.wins_needed in self.wins else None
        top = max(self.totals)
        return self.totals.index(top) if self._is_due and self.totals.count(top) == 1 else None

    @property
    def _is_due(self) -> bool:
        """Whether it is time to count up. A tiebreak stays one, even if the loser recovers."""
        deals, loss = self.rules.match_deals, self.rules.match_loss
        return self.tiebreak or 0 < deals <= len(self.winners) or 0 < loss <= -min(self.totals)

    @property
    def leader(self) -> int | None:
        """The seat that the rules give the next deal's opening lead. Private to the package."""
        return self.winners[-1] if self.winners and self.rules.winner_leads else None

    @property
    def tribute(self) -> tuple[int, int] | None:
        """The loser and the winner who exchange cards in the next deal, if any do."""
        return None if self.loser is None else (self.loser, self.winners[-1])

    def next_deal(self, seed: Seed = None) -> Deal:
        """Shuffle the next deal, with the lead and the exchange that the last one calls for."""
        self._check_unfinished()
        return Deal.shuffled(self.rules, seed, leader=self.leader, tribute=self.tribute)

    def add(self, deal: Deal) -> Match:
        """The match after one more finished deal."""
        self._check_unfinished()
        if deal.rules != self.rules:
            raise ValueError("the deal was played under other rules than the match")
        if (scores := deal.scores) is None:
            raise ValueError("the deal is not over")
        totals = tuple([total + score for total, score in zip(self.totals, scores, strict=True)])
        loser = _loser(deal) if self.rules.exchange else None
        match = Match(self.rules, (*self.winners, deal.out[0]), totals, loser, self.tiebreak)
        return replace(match, tiebreak=True) if match._is_due and not match.is_over else match

    def _check_unfinished(self) -> None:
        if self.is_over:
            raise ValueError("the match is over")


def _loser(deal: Deal) -> int:
    """The seat in last place; of several, the first clockwise from the winner."""
    places, winner = deal.places, deal.out[0]
    assert places
    return max(others(len(places), winner), key=lambda seat: places[seat])
