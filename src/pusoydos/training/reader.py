"""The reader: a network that says which hands fit the moves that a seat has made.

It learns to pick the true hands from among redeals, so its scores come to be the logs of the odds.
It serves any policy. To train the one that is shipped, from the folder of a tuning run:

    python -m pusoydos.training.reader FOLDER src/pusoydos/bots/master/reader.npz
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from math import log
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from pusoydos.bots.master import weights
from pusoydos.sim.batch import Stepper
from pusoydos.sim.features.tells import TELL_FEATURES
from pusoydos.sim.features.traits import TRAITS
from pusoydos.sim.kernel.chance import MAX_SEED, new_rngs
from pusoydos.sim.kernel.state import MAX_SEATS
from pusoydos.sim.kernel.structs import Bytes, Ints
from pusoydos.sim.stepping import EASY, LEARNER, PLANNER, UNDERSTUDY
from pusoydos.training import redeals
from pusoydos.training.acting import drawn_by_seat
from pusoydos.training.lineups import line_up
from pusoydos.training.networks import Dense, Intake, Networks, fastest_precision, padded
from pusoydos.training.optimizer import Optimizer
from pusoydos.training.run import networks_in

WIDTHS = (192, 192, 192, TRAITS)
RIVAL_SHARES = {LEARNER: 0.45, UNDERSTUDY: 0.3, PLANNER: 0.17, EASY: 0.08}
"""For all seats but the first. It is not told which it faces, so it counts on no one style."""
DEALS = 1_200_000
_DEALS_A_LOT, _MINIBATCH, _SAMPLES, _RATE = 4000, 2048, 24, 4e-3
_RIVALS = MAX_SEATS - 1
_DAMPING = 0.2
"""A table's fit adds up some forty odds, so the last layer must take smaller steps."""


class Reader(nn.Module):
    def __init__(self, precision: torch.dtype) -> None:
        super().__init__()
        self.precision = precision
        self.intake = Intake(TELL_FEATURES, WIDTHS[0])
        self.hidden = nn.ModuleList(Dense(*shape) for shape in pairwise(WIDTHS[:-1]))
        self.odds = Dense(*WIDTHS[-2:], gain=0.2)

    def forward(self, tells: Bytes) -> Tensor:
        """The odds of each trait, by position and rival."""
        seats = tells.reshape(-1, TELL_FEATURES)
        rows: Tensor = self.intake(padded(seats, self.precision)).relu_()
        for layer in self.hidden:
            rows = layer(rows).relu_()
        odds: Tensor = self.odds(rows)[: len(seats)].float() * _DAMPING
        return odds.view(-1, _RIVALS, TRAITS)

    def export(self) -> list[weights.Layer]:
        *layers, last = (layer.export() for layer in self.modules() if isinstance(layer, Dense))
        return [*layers, weights.Layer._make(part * _DAMPING for part in last)]


@torch.no_grad()
def examples(players: Networks, count: int, rng: np.random.Generator) -> tuple[Bytes, Ints]:
    """For the decisions of some deals, the rivals' tells and the traits of their hands."""
    deals, tells, words = line_up(None, count, {LEARNER: 1}, rng), [], []
    rivals = rng.choice(list(RIVAL_SHARES), (count, _RIVALS), p=list(RIVAL_SHARES.values()))
    deals.players[:, 1:] = rivals
    stepper, [stream] = Stepper(deals), new_rngs(1, int(rng.integers(MAX_SEED)))
    while not stepper.is_over:
        waiting = stepper.decisions
        which, every = waiting.deals, np.ones(len(waiting.deals), np.bool_)
        tells.append(np.zeros((len(which), _RIVALS, TELL_FEATURES), np.uint8))
        words.append(np.zeros((len(which), _SAMPLES, _RIVALS, 2), np.int64))
        tables = deals.rules[which], deals.states[which], deals.clues[which]
        redeals.pose(*tables, stream, tells[-1], words[-1])
        stepper.step(drawn_by_seat(players, deals, waiting, every, rng))
    return np.concatenate(tells), np.concatenate(words)


def teach(
    reader: Reader, players: Networks, deals: int, rng: np.random.Generator
) -> Iterator[float]:
    """After each lot of deals, yields how much likelier it found the truth than chance, in nats."""
    players.eval()
    optimizer = Optimizer(reader, [reader.odds], reader.precision)
    for played in range(0, deals, _DEALS_A_LOT):
        tells, words = examples(players, min(_DEALS_A_LOT, deals - played), rng)
        if not played:
            reader.intake.calibrate(tells.reshape(-1, TELL_FEATURES))
        losses = []
        for rows in np.array_split(rng.permutation(len(words)), len(words) // _MINIBATCH + 1):
            odds = reader(tells[rows])
            loss, gradient = redeals.mark(odds.detach().numpy(), words[rows])
            with_that_gradient = (odds * torch.from_numpy(gradient)).sum()
            optimizer.descend(with_that_gradient, _RATE * (1 - played / deals))
            losses.append(loss)
        yield log(_SAMPLES) - float(np.mean(losses))


def main(folder: Path, path: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    reader, players = Reader(fastest_precision()), networks_in(folder)
    for lot, gain in enumerate(teach(reader, players, DEALS, np.random.default_rng(0)), 1):
        print(f"{min(lot * _DEALS_A_LOT, DEALS):9,} deals: {gain:.3f} nats", flush=True)
    weights.save_reader(reader.export(), path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("path", type=Path)
    main(**vars(parser.parse_args()))
