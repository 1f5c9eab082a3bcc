"""Proximal policy optimisation: one pass over each lot of fresh experience.

The policy, the critic and the understudy share no weights, so they may learn at the same time.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from pusoydos.sim.features.encoding import HIDDEN_FEATURES
from pusoydos.sim.features.threats import UNIT
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.stepping import Deals
from pusoydos.training.acting import copies
from pusoydos.training.experience import Experience, Outcomes
from pusoydos.training.networks import Networks, Ragged, log_softmax
from pusoydos.training.optimizer import Optimizer
from pusoydos.training.settings import Knobs
from pusoydos.training.understudy import lesson_from, surprise

CLIP = 0.2
_LESSONS_A_STEP = 2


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
        order, figures = rng.permutation(len(experience.counts)), []
        for rows in _split(order, float(experience.weights.sum()) / knobs.minibatch):
            loss, measured = self._policy_loss(experience.select(rows), knobs)
            self.optimizers["policy"].descend(loss, knobs.policy_rate)
            figures.append(measured)
        entropy, drift = np.mean(figures, axis=0).tolist()
        return entropy, drift

    def _policy_loss(self, sample: Experience, knobs: Knobs) -> tuple[Tensor, list[float]]:
        ragged, decisions = Ragged.of(sample.counts), len(sample.counts)
        advantages, returns = torch.from_numpy(sample.advantages), torch.from_numpy(sample.returns)
        shares = torch.from_numpy((sample.weights / sample.weights.sum()).repeat(sample.counts))
        trunk = self.policy.read(sample.positions)
        log_chances = log_softmax(self.policy(trunk, sample.moves, ragged), ragged)
        before = torch.from_numpy(sample.log_chances)
        # A hopeless move's chance may change a billionfold, and it must not overflow.
        ratio = (log_chances - before).clamp(max=5).exp()
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        entropy = -(log_chances.exp() * log_chances) @ shares
        drift = (before.exp() * (before - log_chances.detach())) @ shares

        guesses = self.policy.guess(trunk)[:decisions].float()
        hidden = torch.from_numpy(sample.oracles[:, :HIDDEN_FEATURES]) / UNIT
        side_error = (guesses[:, 1:] - hidden).square().sum() + (
            guesses[:, 0] - returns
        ).square().sum()

        loss = knobs.side_task * side_error / decisions - gain @ shares - knobs.entropy * entropy
        return loss, [entropy.item(), drift.item()]

    def teach_critic(self, outcomes: Outcomes, knobs: Knobs, rng: np.random.Generator) -> float:
        """Returns its mean squared error."""
        self.critic.train()
        order, errors = rng.permutation(len(outcomes.returns)), []
        for rows in _split(order, len(order) / knobs.minibatch):
            returns = torch.from_numpy(outcomes.returns[rows])
            error = (self.critic(outcomes.oracles[rows]) - returns).square().mean()
            self.optimizers["critic"].descend(error, knobs.critic_rate)
            errors.append(error.item())
        return float(np.mean(errors))

    def teach_understudy(self, questions: Deals, knobs: Knobs, rng: np.random.Generator) -> None:
        self.understudy.train()
        for rows in _split(rng.permutation(len(questions.states)), _LESSONS_A_STEP):
            lesson = lesson_from(copies(questions, rows), rng)
            loss = surprise(self.understudy, lesson)
            self.optimizers["understudy"].descend(loss, knobs.understudy_rate)

    def snapshot(self) -> dict[str, Any]:
        optimizers = {name: optimizer.snapshot() for name, optimizer in self.optimizers.items()}
        return {"networks": self.state_dict(), "optimizers": optimizers}

    def restore(self, snapshot: dict[str, Any]) -> None:
        self.load_state_dict(snapshot["networks"])
        for name, optimizer in self.optimizers.items():
            optimizer.restore(snapshot["optimizers"][name])
