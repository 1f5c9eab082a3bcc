"""Where a try at the daily deals stands: among the day's others, and in a run of days."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Field(NamedTuple):
    """A day's players, counted by their stakes."""

    deals: list[Counter[int]]
    totals: Counter[int]
    """Only of those who finished."""

    def without(self, own: Sequence[int]) -> "Field":
        """Everyone but a player who has taken these stakes so far."""
        deals = [players - Counter(own[n : n + 1]) for n, players in enumerate(self.deals)]
        finished = len(own) == len(deals)
        return Field(deals, self.totals - Counter([sum(own)] if finished else []))


def average(players: Counter[int]) -> float | None:
    if not players:
        return None
    return round(sum(stakes * count for stakes, count in players.items()) / players.total(), 2)


def percentile(stakes: int, others: Counter[int]) -> int:
    """The share of the others who did worse. A tie counts half, and so does being alone."""
    if not others:
        return 50
    beaten = sum(count for theirs, count in others.items() if theirs < stakes)
    return round(100 * (beaten + others[stakes] / 2) / others.total())


def streak(finished: Iterable[str], today: datetime.date) -> int:
    """Finished days in a row. A run that ended yesterday stands, since today is not over."""
    days = {datetime.date.fromisoformat(date).toordinal() for date in finished}
    last = first = today.toordinal() - (today.toordinal() not in days)
    while first in days:
        first -= 1
    return last - first
