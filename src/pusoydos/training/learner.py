"""Proximal policy optimisation: one pass over each lot of fresh experience.

The policy, the critic and the understudy share no weights, so they may learn at the same time.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from pusoydos.sim.features import HIDDEN_FEATURES
from pusoydos.sim.records import Ints
from pusoydos.sim.stepping import Deals
from pusoydos.sim.threats import UNIT
from pusoydos.training.experience import Experience, Floats
from pusoydos.training.networks import Networks, Ragged, log_softmax
from pusoydos.training.optimizer import Optimizer
from pusoydos.training.settings import Knobs
from pusoydos.training.understudy import lesson_from, surprise

CLIP = 0.2
_LESSONS_A_STEP = 2


def chances_of_study(log_chances: Floats) -> Floats:
    """A move's gradient shrinks with the doubt about it, so few of the certain ones are needed."""
    chances: Floats = np.clip(-8 * np.expm1(log_chances), 0.04, 1)
    return chances


def _split(rows: Ints, parts: float) -> list[Ints]:
    return [part for part in np.array_split(rows, max(round(parts), 1)) if len(part)]


class Learner(Networks):
    def __init__(self, precision: torch.dtype) -> None:
        super().__init__(precision)
        self.optimizers = {
            name: Optimizer(self.get_submodule(name), heads, precision)
            for name, heads in (
                ("policy", (self.policy.score, self.policy.guess)),
                ("critic", (self.critic.value,)),
                ("understudy", (self.understudy.score, self.understudy.guess)),
            )
        }

    def calibrate(self, experience: Experience) -> None:
        for policy in (self.policy, self.understudy):
            policy.position.calibrate(experience.positions)
            policy.move.calibrate(experience.moves)
        self.critic.intake.calibrate(experience.oracles)

    def teach_policy(
        self, experience: Experience, knobs: Knobs, rng: np.random.Generator
    ) -> tuple[float, float]:
        """Returns the policy's mean entropy, and its drift (KL)."""
        self.policy.train()
        chances, decisions = chances_of_study(experience.log_chances), len(experience.counts)
        studied = rng.permutation(np.flatnonzero(rng.random(decisions) < chances))
        figures = []
        # A step of very few deals may draw none.
        for rows in _split(studied, decisions / knobs.minibatch) or [np.arange(decisions)]:
            # Each stands for those like it that were left out.
            shares = torch.from_numpy(1 / chances[rows])
            loss, measured = self._policy_loss(
                experience.select(rows), shares / shares.sum(), knobs
            )
            self.optimizers["policy"].descend(loss, knobs.policy_rate)
            figures.append(measured)
        entropy, drift = np.mean(figures, axis=0).tolist()
        return entropy, drift

    def _policy_loss(
        self, sample: Experience, shares: Tensor, knobs: Knobs
    ) -> tuple[Tensor, list[float]]:
        ragged, decisions = Ragged.of(sample.counts), len(sample.counts)
        advantages, returns = torch.from_numpy(sample.advantages), torch.from_numpy(sample.returns)
        trunk = self.policy.read(sample.positions)
        log_chances = log_softmax(self.policy(trunk, sample.moves, ragged), ragged)
        chosen = log_chances[ragged.starts + torch.from_numpy(sample.choices)]
        drift = chosen - torch.from_numpy(sample.log_chances)
        ratio = drift.exp()
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        entropy = -(log_chances.exp() * log_chances) @ shares[ragged.owners]

        guesses = self.policy.guess(trunk)[:decisions].float()
        hidden = torch.from_numpy(sample.oracles[:, :HIDDEN_FEATURES]) / UNIT
        side_error = (guesses[:, 1:] - hidden).square().sum() + (
            guesses[:, 0] - returns
        ).square().sum()

        loss = knobs.side_task * side_error / decisions - gain @ shares - knobs.entropy * entropy
        return loss, [entropy.item(), ((ratio - 1 - drift) @ shares).item()]

    def teach_critic(self, experience: Experience, knobs: Knobs, rng: np.random.Generator) -> float:
        """Returns its mean squared error."""
        self.critic.train()
        decisions, errors = len(experience.counts), []
        # The positions of one deal are much alike, so half of them teach nearly as much.
        for rows in _split(rng.permutation(decisions)[::2], decisions / knobs.minibatch):
            returns = torch.from_numpy(experience.returns[rows])
            error = (self.critic(experience.oracles[rows]) - returns).square().mean()
            self.optimizers["critic"].descend(error, knobs.critic_rate)
            errors.append(error.item())
        return float(np.mean(errors))

    def teach_understudy(self, questions: Deals, knobs: Knobs, rng: np.random.Generator) -> None:
        self.understudy.train()
        for rows in _split(rng.permutation(len(questions.states)), _LESSONS_A_STEP):
            lesson = lesson_from(Deals._make(column[rows] for column in questions), rng)
            loss = surprise(self.understudy, lesson)
            self.optimizers["understudy"].descend(loss, knobs.understudy_rate)

    def snapshot(self) -> dict[str, Any]:
        optimizers = {name: optimizer.snapshot() for name, optimizer in self.optimizers.items()}
        return {"networks": self.state_dict(), "optimizers": optimizers}

    def restore(self, snapshot: dict[str, Any]) -> None:
        self.load_state_dict(snapshot["networks"])
        for name, optimizer in self.optimizers.items():
            optimizer.restore(snapshot["optimizers"][name])
