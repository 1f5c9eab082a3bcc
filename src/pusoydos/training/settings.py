"""What a training run is asked to do, and how its knobs turn as it goes."""

import math
from dataclasses import dataclass

from pusoydos.rules.options import Rules

DEALS_A_STEP = 2048
"""Twice as many when tuning, where what is left to learn is harder to tell from luck."""
_CRITIC_TRUSTED = 1_500_000
"""After learning from so many deals, the critic's error has all but stopped falling."""
_WARM_UP = 0.03
"""The share of a tuning run in which the policy starts slowly, if its critic is new."""
_WAITING = 0.05
"""The policy's share of its rate before the lookahead, in a run that will have plenty of that.
Full steps are noisy, and would unsettle what the lookahead must then mend."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    deals: int
    """How many deals the whole run plays. The schedule is spread over them."""
    seed: int = 0
    rules: Rules | None = None
    """None trains on every preset, option and number of players."""


@dataclass(frozen=True, kw_only=True)
class Knobs:
    policy_rate: float
    critic_rate: float
    understudy_rate: float
    entropy: float
    """The bonus for keeping choices open, in standard deviations of a deal's result."""
    looks_ahead: bool
    """Whether every likely move is tried and compared, or only the one made is judged."""
    trace: float = 0.7
    """How far an advantage looks past the critic's next estimate: GAE's lambda."""
    minibatch: int = 6000
    side_task: float = 0.01


def _rate(left: float) -> float:
    return 5e-3 * (0.005 + math.pow(left, 1.5))


def knobs_at(played: int, deals: int, tuning: bool, critic_deals: int = 0) -> Knobs:
    """The rates and the entropy decay over a run's deals: explore first, then settle.

    Tuning is the tail of the schedule, which keeps what trained weights know. A longer run can
    afford to unsettle them more, so it starts further back. `critic_deals` are those that the
    critic learnt from before this run.
    """
    progress = played / deals
    left = (1 - progress) * (min(math.pow(deals / 3e8, 0.25), 1) if tuning else 1)
    warmth = min((critic_deals + played + DEALS_A_STEP) / deals / _WARM_UP, 1) if tuning else 1
    looks_ahead = tuning and critic_deals + played >= _CRITIC_TRUSTED
    if tuning and not looks_ahead and critic_deals + deals >= 2 * _CRITIC_TRUSTED:
        warmth = min(warmth, _WAITING)
    return Knobs(
        # Looking ahead takes most of the noise out of the gradient, which allows longer steps.
        policy_rate=_rate(min(2.5 * left, 0.6) if looks_ahead else left) * warmth,
        critic_rate=_rate((1 - progress) * (0.6 if tuning else 1)),
        understudy_rate=_rate((1 - progress) * 0.3),
        entropy=0.003 + 0.017 * left,
        looks_ahead=looks_ahead,
    )
