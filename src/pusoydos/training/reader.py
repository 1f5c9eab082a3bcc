"""The reader: a network that says which hands fit the moves that the other seats have made.

It learns to pick the true hands from among redeals, so its scores come to be the logs of the odds.
It serves any policy. To train the one that is shipped:

    python -m pusoydos.training.reader src/pusoydos/bots/master/reader.npz
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from math import log
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from pusoydos.bots.master import weights
from pusoydos.sim.batch import Stepper
from pusoydos.sim.features.encoding import POSITION_FEATURES
from pusoydos.sim.features.traits import RIVALS, TRAITS, sample_traits
from pusoydos.sim.kernel.chance import MAX_SEED, new_rngs
from pusoydos.sim.kernel.structs import Bytes, Ints
from pusoydos.sim.stepping import EASY, LEARNER, PLANNER
from pusoydos.training.acting import draw
from pusoydos.training.lineups import line_up
from pusoydos.training.networks import Dense, Intake, Policy, fastest_precision, padded
from pusoydos.training.optimizer import Optimizer

WIDTHS = (192, 192, RIVALS * TRAITS)
OPPONENT_SHARES = {LEARNER: 0.3, PLANNER: 0.45, EASY: 0.25}
"""It is not told which it faces, and so cannot count on one style of play."""
DEALS = 600_000
_DEALS_A_LOT, _MINIBATCH, _SAMPLES, _RATE = 4000, 2048, 24, 6e-3


class Reader(nn.Module):
    def __init__(self, precision: torch.dtype) -> None:
        super().__init__()
        self.precision = precision
        self.intake = Intake(POSITION_FEATURES, WIDTHS[0])
        self.hidden = nn.ModuleList(Dense(*shape) for shape in pairwise(WIDTHS[:-1]))
        self.odds = Dense(*WIDTHS[-2:], gain=0.05)

    def forward(self, positions: Bytes, words: Ints) -> Tensor:
        """The log of the chance that it gives the first of each position's samples."""
        rows: Tensor = self.intake(padded(positions, self.precision)).relu_()
        for layer in self.hidden:
            rows = layer(rows).relu_()
        bits = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(*words.shape[:2], -1)
        odds = self.odds(rows)[: len(positions), None]
        fits: Tensor = (odds @ torch.from_numpy(bits).to(self.precision).mT)[:, 0]
        return fits.float().log_softmax(1)[:, 0]

    def export(self) -> list[weights.Layer]:
        return [layer.export() for layer in self.modules() if isinstance(layer, Dense)]


@torch.no_grad()
def examples(policy: Policy, count: int, rng: np.random.Generator) -> tuple[Bytes, Ints]:
    """The positions of some deals' decisions, and the traits of true and redealt hands in each."""
    deals, positions, words = line_up(None, count, OPPONENT_SHARES, rng), [], []
    stepper, [stream] = Stepper(deals), new_rngs(1, int(rng.integers(MAX_SEED)))
    while not stepper.is_over:
        waiting = stepper.decisions
        positions.append(waiting.positions)
        words.append(np.zeros((len(waiting.deals), _SAMPLES, RIVALS, 2), np.int64))
        sample_traits(deals.rules[waiting.deals], deals.states[waiting.deals], stream, words[-1])
        stepper.step(draw(policy, waiting, rng)[0])
    return np.concatenate(positions), np.concatenate(words)


def teach(reader: Reader, deals: int, rng: np.random.Generator) -> Iterator[float]:
    """After each lot of deals, yields how much likelier it found the truth than chance, in nats."""
    policy = Policy(reader.precision)
    policy.adopt(weights.shipped())
    policy.eval()
    optimizer = Optimizer(reader, [reader.odds], reader.precision)
    for played in range(0, deals, _DEALS_A_LOT):
        positions, words = examples(policy, min(_DEALS_A_LOT, deals - played), rng)
        if not played:
            reader.intake.calibrate(positions)
        losses = []
        for rows in np.array_split(rng.permutation(len(words)), len(words) // _MINIBATCH + 1):
            loss = -reader(positions[rows], words[rows]).mean()
            optimizer.descend(loss, _RATE * (1 - played / deals))
            losses.append(loss.item())
        yield log(_SAMPLES) - float(np.mean(losses))


def main(path: Path, deals: int = DEALS) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    reader = Reader(fastest_precision())
    for lot, gain in enumerate(teach(reader, deals, np.random.default_rng(0)), 1):
        print(f"{min(lot * _DEALS_A_LOT, deals):9,} deals: {gain:.3f} nats", flush=True)
    weights.save_reader(reader.export(), path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
