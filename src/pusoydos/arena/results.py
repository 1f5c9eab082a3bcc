"""Means and their 95% intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from pusoydos.rules.options import Rules


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    """How one bot did, averaged over the seats that it filled."""

    name: str
    seats: int
    stakes: Estimate
    """Stakes a deal."""
    win_rate: Estimate
    """The share of deals in which one given seat of this bot's went out first."""


@dataclass(frozen=True)
class Result:
    rules: Rules
    seed: int
    boards: int
    standings: tuple[Standing, ...]
    """In the order that the bots were named."""

    @property
    def deals(self) -> int:
        return self.boards * self.rules.players


@dataclass(frozen=True)
class Pairing:
    """How one bot did alone, with its rival in every other seat."""

    bot: str
    rival: str
    stakes: Estimate
    win_rate: Estimate


@dataclass(frozen=True)
class RoundRobin:
    rules: Rules
    seed: int
    boards: int
    standings: tuple[Standing, ...]
    """Each bot's average over its pairings, in the order that the bots were named."""
    pairings: tuple[Pairing, ...]
    """By bot and then by rival, in that same order."""

    @property
    def deals(self) -> int:
        return len(self.pairings) * self.boards * self.rules.players


class Totals:
    """A bot's stakes and wins, board by board. `hands` is how many it plays on each board."""

    def __init__(self, hands: int) -> None:
        self._hands = hands
        self._stakes, self._wins = Tally(), Tally()

    def add(self, stakes: int, wins: int) -> None:
        self._stakes.add(stakes)
        self._wins.add(wins)

    @property
    def stakes(self) -> Estimate:
        return self._stakes.estimate(per=self._hands)

    @property
    def win_rate(self) -> Estimate:
        rate = self._wins.estimate(per=self._hands)
        return Estimate(rate.mean, max(rate.low, 0.0), min(rate.high, 1.0))


class Tally:
    """Whole-number sums over boards: exact, and of a size that does not grow with the run."""

    def __init__(self) -> None:
        self._count = self._total = self._squares = 0

    def add(self, value: int) -> None:
        self._count += 1
        self._total += value
        self._squares += value * value

    def estimate(self, per: int) -> Estimate:
        """The mean of `value / per`. Boards are the samples, as one board's deals share luck."""
        count = self._count
        variance = (count * self._squares - self._total**2) / (count * (count - 1))
        mean = self._total / (count * per)
        margin = _student_975(count - 1) * sqrt(variance / count) / per
        return Estimate(mean, mean - margin, mean + margin)


def _student_975(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series where that converges."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / float(freedom**power) for power, term in enumerate(terms))
