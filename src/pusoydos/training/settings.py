"""What a training run is asked to do, and how its knobs turn as it goes."""

from dataclasses import dataclass

from pusoydos.rules.options import Rules

DEALS_A_STEP = 2048


@dataclass(frozen=True, kw_only=True)
class Settings:
    deals: int
    """How many deals the whole run plays. The schedule is spread over them."""
    seed: int = 0
    rules: Rules | None = None
    """None trains on every preset, option and number of players."""


@dataclass(frozen=True, kw_only=True)
class Knobs:
    learning_rate: float
    entropy: float
    """The bonus for keeping choices open, in standard deviations of a deal's result."""
    trace: float = 0.7
    """How far an advantage looks past the critic's next estimate: GAE's lambda."""
    minibatch: int = 6000
    side_task: float = 0.01


def knobs_at(progress: float, tuning: bool) -> Knobs:
    """Both decay as progress goes from 0 to 1: explore first, then settle.

    Tuning trained weights is the tail of the schedule, which keeps what they know.
    """
    left = (1 - progress) * (0.2 if tuning else 1)
    return Knobs(learning_rate=5e-3 * (0.005 + left**1.5), entropy=0.003 + 0.017 * left)
