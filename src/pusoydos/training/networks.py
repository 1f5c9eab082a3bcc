"""The networks that self-play trains: the policy, and a critic that sees every hand."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pusoydos.bots.master.weights import Layer, Weights
from pusoydos.sim.features.encoding import (
    HIDDEN_FEATURES,
    MOVE_FEATURES,
    ORACLE_FEATURES,
    POSITION_FEATURES,
)
from pusoydos.sim.features.threats import UNIT
from pusoydos.sim.kernel.structs import Bytes, Ints
from pusoydos.sim.stepping import EASY, PLANNER, UNDERSTUDY

TRUNK_WIDTH = 256
TRUNK_BLOCKS = 2
MOVE_WIDTHS = (128, 64)
CRITIC_WIDTHS = (256, 128, 128)
FLAGGED_OPPONENTS = (EASY, PLANNER, UNDERSTUDY)
"""The critic is also told which of these it faces, if any."""


class Ragged(NamedTuple):
    """How moves that are listed end to end belong to decisions."""

    owners: Tensor
    """Each move's decision."""
    starts: Tensor
    """Each decision's first move."""

    @classmethod
    def of(cls, counts: Ints) -> Ragged:
        owners = np.arange(len(counts)).repeat(counts)
        return cls(torch.from_numpy(owners), torch.from_numpy(counts.cumsum() - counts))


def log_softmax(scores: Tensor, ragged: Ragged) -> Tensor:
    """The log of each move's chance within its decision."""
    peaks = torch.from_numpy(np.maximum.reduceat(scores.detach().numpy(), ragged.starts.numpy()))
    shifted = scores - peaks.index_select(0, ragged.owners)
    totals = torch.zeros_like(peaks).index_add(0, ragged.owners, shifted.exp())
    return shifted - totals.log().index_select(0, ragged.owners)


def fastest_precision() -> torch.dtype:
    """bfloat16 where the processor multiplies it natively, which is four times as fast."""
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return torch.bfloat16 if native else torch.float32


def padded(features: Bytes, precision: torch.dtype) -> Tensor:
    """With blank rows up to one of a few sizes, since PyTorch compiles a product for each size."""
    grain = max(1 << len(features).bit_length() >> 4, 32)
    rows = torch.empty((-(-len(features) // grain) * grain, features.shape[1]), dtype=precision)
    rows[: len(features)] = torch.from_numpy(features)
    rows[len(features) :] = 0
    return rows


def _extended(indices: Tensor, length: int, value: int) -> Tensor:
    return functional.pad(indices, (0, length - len(indices)), value=value)


class Dense(nn.Linear):
    """A layer that keeps float32 weights and computes in its input's precision."""

    def __init__(self, inputs: int, outputs: int, gain: float = 2**0.5) -> None:
        super().__init__(inputs, outputs)
        nn.init.normal_(self.weight, std=gain / inputs**0.5)
        nn.init.zeros_(self.bias)
        self._frozen: tuple[Tensor, Tensor] | None = None

    def effective(self) -> tuple[Tensor, Tensor]:
        return self.weight, self.bias

    def train(self, mode: bool = True) -> Dense:
        self._frozen = None
        return super().train(mode)

    def forward(self, input: Tensor) -> Tensor:
        # Out of training the weights stand still, so they are converted only once.
        if self.training or self._frozen is None:
            weight, bias = self.effective()
            converted = weight.to(input.dtype), bias.to(input.dtype)
            if self.training:
                return functional.linear(input, *converted)
            self._frozen = converted
        return functional.linear(input, *self._frozen)

    def export(self) -> Layer:
        weight, bias = self.effective()
        return Layer(weight.detach().numpy().T.copy(), bias.detach().numpy().copy())

    def adopt(self, layer: Layer) -> None:
        """The inverse of `export`."""
        if layer.weight.T.shape != self.weight.shape:
            raise ValueError("the starting weights are of a network of another size")
        self.weight.data.copy_(torch.from_numpy(layer.weight.T))
        self.bias.data.copy_(torch.from_numpy(layer.bias))


class Intake(Dense):
    """A first layer. It standardises the features by adjusting its weights, which costs less."""

    mean: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, gain=1.0)
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("scale", torch.full((inputs,), 1 / UNIT))

    def calibrate(self, features: Bytes) -> None:
        self.mean.copy_(torch.from_numpy(features.mean(0)))
        self.scale.copy_(torch.from_numpy(1 / (features.std(0) + UNIT / 4)))

    def effective(self) -> tuple[Tensor, Tensor]:
        weight = self.weight * self.scale
        return weight, self.bias - weight @ self.mean

    def adopt(self, layer: Layer) -> None:
        super().adopt(layer)
        self.bias.data += self.weight.data @ self.mean
        self.weight.data /= self.scale


class _Spread(torch.autograd.Function):
    """Repeat each position's row for each of its moves. PyTorch's own gradient of this is slow."""

    @staticmethod
    def forward(context: Any, rows: Tensor, ragged: Ragged, length: int) -> Tensor:
        context.starts = _extended(ragged.starts, len(rows), len(ragged.owners))
        return rows.index_select(0, _extended(ragged.owners, length, 0))

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        (gradient,) = gradients
        every_row = torch.arange(len(gradient))
        return functional.embedding_bag(every_row, gradient, context.starts, mode="sum"), None, None


class Policy(nn.Module):
    """Reads the position once, then scores each legal move against it."""

    def __init__(self, precision: torch.dtype) -> None:
        super().__init__()
        self.precision = precision
        self.position = Intake(POSITION_FEATURES, TRUNK_WIDTH)
        self.blocks = nn.ModuleList(
            Dense(TRUNK_WIDTH, TRUNK_WIDTH, gain=0.5) for _ in range(TRUNK_BLOCKS)
        )
        self.context = Dense(TRUNK_WIDTH, MOVE_WIDTHS[0], gain=0.5)
        self.move = Intake(MOVE_FEATURES, MOVE_WIDTHS[0])
        self.judge = Dense(*MOVE_WIDTHS)
        self.score = Dense(MOVE_WIDTHS[1], 1, gain=0.7)
        # A side task, dropped on export: guess the hidden hands and the deal's result.
        self.guess = Dense(TRUNK_WIDTH, HIDDEN_FEATURES + 1, gain=0.1)

    def read(self, positions: Bytes) -> Tensor:
        trunk: Tensor = self.position(padded(positions, self.precision)).relu_()
        for block in self.blocks:
            trunk = trunk + block(trunk).relu_()
        return trunk

    def forward(self, trunk: Tensor, moves: Bytes, ragged: Ragged) -> Tensor:
        """Each move's score."""
        rows = padded(moves, self.precision)
        context = _Spread.apply(self.context(trunk), ragged, len(rows))  # type: ignore[no-untyped-call]
        judged = self.judge(self.move(rows).add_(context).relu_()).relu_()
        scores: Tensor = judged.float() @ self.score.weight[0] + self.score.bias
        return scores[: len(moves)]

    def export(self) -> Weights:
        return Weights(
            position=self.position.export(),
            blocks=tuple(block.export() for block in self.blocks if isinstance(block, Dense)),
            context=self.context.export(),
            move=self.move.export(),
            judge=self.judge.export(),
            score=self.score.export(),
        )

    def adopt(self, weights: Weights) -> None:
        """Start from exported weights, for any version of the features."""
        weights = weights.widened()
        layers = (self.position, self.context, self.move, self.judge, self.score, *self.blocks)
        given = (weights.position, weights.context, weights.move, weights.judge, weights.score)
        if len(weights.blocks) != len(self.blocks):
            raise ValueError("the starting weights are of a network of another size")
        for layer, values in zip(layers, (*given, *weights.blocks), strict=True):
            assert isinstance(layer, Dense)
            layer.adopt(values)


class Critic(nn.Module):
    """The mover's expected result, given every hand. Only training uses it."""

    def __init__(self, precision: torch.dtype) -> None:
        super().__init__()
        self.precision = precision
        self.intake = Intake(ORACLE_FEATURES + len(FLAGGED_OPPONENTS), CRITIC_WIDTHS[0])
        self.layers = nn.ModuleList(Dense(*shape) for shape in pairwise(CRITIC_WIDTHS))
        self.value = Dense(CRITIC_WIDTHS[-1], 1, gain=0.1)

    def forward(self, oracles: Bytes) -> Tensor:
        hidden: Tensor = self.intake(padded(oracles, self.precision)).relu_()
        for layer in self.layers:
            hidden = layer(hidden).relu_()
        return (hidden.float() @ self.value.weight[0] + self.value.bias)[: len(oracles)]


class Networks(nn.Module):
    def __init__(self, precision: torch.dtype) -> None:
        super().__init__()
        self.policy, self.critic = Policy(precision), Critic(precision)
        self.understudy = Policy(precision)
