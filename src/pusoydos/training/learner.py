"""Proximal policy optimisation: one pass over each lot of fresh experience."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from pusoydos.sim.features import HIDDEN_FEATURES
from pusoydos.sim.threats import UNIT
from pusoydos.training.experience import Experience
from pusoydos.training.networks import Critic, Policy, Ragged, log_softmax
from pusoydos.training.settings import Knobs

CLIP = 0.2
WEIGHT_DECAY = 0.05


class Learner(nn.Module):
    def __init__(self, precision: torch.dtype) -> None:
        super().__init__()
        self.policy, self.critic = Policy(precision), Critic(precision)
        heads = (self.policy.score, self.policy.guess, self.critic.value)
        outputs = {id(head.weight) for head in heads}
        matrices = [p for p in self.parameters() if p.ndim == 2 and id(p) not in outputs]
        others = [p for p in self.parameters() if p.ndim < 2 or id(p) in outputs]
        self.optimizers: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(
                matrices, weight_decay=WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.Adam(others, betas=(0.9, 0.99), fused=True),
        )

    def calibrate(self, experience: Experience) -> None:
        self.policy.position.calibrate(experience.positions)
        self.policy.move.calibrate(experience.moves)
        self.critic.intake.calibrate(experience.oracles)

    def learn(self, experience: Experience, knobs: Knobs, rng: np.random.Generator) -> list[float]:
        """Returns the mean entropy, the critic's squared error, and the policy's drift (KL)."""
        self.train()
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = knobs.learning_rate
        order = rng.permutation(len(experience.counts))
        figures = []
        for rows in np.array_split(order, max(round(len(order) / knobs.minibatch), 1)):
            loss, measured = self._loss(experience.select(rows), knobs)
            self.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            for optimizer in self.optimizers:
                optimizer.step()
            figures.append(measured)
        return [float(figure) for figure in np.mean(figures, axis=0)]

    def _loss(self, sample: Experience, knobs: Knobs) -> tuple[Tensor, list[float]]:
        ragged, decisions = Ragged.of(sample.counts), len(sample.counts)
        advantages, returns = torch.from_numpy(sample.advantages), torch.from_numpy(sample.returns)
        trunk = self.policy.read(sample.positions)
        log_chances = log_softmax(self.policy(trunk, sample.moves, ragged), ragged)
        chosen = log_chances[ragged.starts + torch.from_numpy(sample.choices)]
        drift = chosen - torch.from_numpy(sample.log_chances)
        ratio = drift.exp()
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        entropy = -(log_chances.exp() * log_chances).sum() / decisions

        guesses = self.policy.guess(trunk)[:decisions].float()
        hidden = torch.from_numpy(sample.oracles[:, :HIDDEN_FEATURES]) / UNIT
        side_error = (guesses[:, 1:] - hidden).square().sum() + (
            guesses[:, 0] - returns
        ).square().sum()
        value_error = (self.critic(sample.oracles) - returns).square().mean()

        loss = value_error - gain.mean() - knobs.entropy * entropy
        loss = loss + knobs.side_task * side_error / decisions
        return loss, [entropy.item(), value_error.item(), (ratio - 1 - drift).mean().item()]

    def snapshot(self) -> dict[str, Any]:
        optimizers = [optimizer.state_dict() for optimizer in self.optimizers]
        return {"networks": self.state_dict(), "optimizers": optimizers}

    def restore(self, snapshot: dict[str, Any]) -> None:
        self.load_state_dict(snapshot["networks"])
        for optimizer, state in zip(self.optimizers, snapshot["optimizers"], strict=True):
            optimizer.load_state_dict(state)
