"""A training run and its folder: a checkpoint, a log of progress, and the latest weights."""

from __future__ import annotations

import json
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from pusoydos.bots.master import weights as master_weights
from pusoydos.bots.master.weights import Weights
from pusoydos.rules.options import Rules
from pusoydos.sim.features.encoding import FEATURE_VERSION
from pusoydos.sim.stepping import EASY, PLANNER
from pusoydos.training.evaluation import stakes_against
from pusoydos.training.experience import Played, joined, play
from pusoydos.training.learner import Learner
from pusoydos.training.lineups import OPPONENT_SHARES, TUNING_SHARES, line_up
from pusoydos.training.networks import Networks, fastest_precision
from pusoydos.training.settings import DEALS_A_STEP, Knobs, Settings, knobs_at

CHECKPOINT, LOG, WEIGHTS = "checkpoint.pt", "log.jsonl", "weights.npz"
EVALUATION_DEALS = 4000
_WORKERS = 2
"""Each step is shared between so many. Further threads go to PyTorch's products."""
_SMALLEST_LOT = 32
"""A last step of fewer deals might hold no decision to learn from."""


class Report(NamedTuple):
    """One line of the log."""

    deals: int
    cpu_seconds: float
    against_easy: float
    against_planner: float
    entropy: float
    value_error: float
    drift: float


@contextmanager
def _reading(path: Path) -> Iterator[dict[str, Any]]:
    try:
        checkpoint = torch.load(path, weights_only=True)
        if checkpoint["features"] != FEATURE_VERSION:
            raise ValueError(
                f"{path} is for other features than this release trains: "
                f"start a run in another folder from {path.with_name(WEIGHTS)}"
            )
        yield checkpoint
    except (pickle.UnpicklingError, EOFError, LookupError, RuntimeError, TypeError) as error:
        raise ValueError(f"{path} is not a checkpoint that can be resumed") from error


def networks_in(folder: Path) -> Networks:
    """Those that a tuning run last saved."""
    networks = Networks(fastest_precision())
    with _reading(folder / CHECKPOINT) as checkpoint:
        if not checkpoint["tuning"]:
            raise ValueError(f"the run in {folder} has no understudy: it began without --start")
        networks.load_state_dict(checkpoint["learner"]["networks"])
    return networks


class Run:
    """Starts in a folder, or carries on from the checkpoint there.

    A new run may `start` from weights, or from an earlier run's folder, whose critic it keeps.
    """

    def __init__(
        self, folder: Path, settings: Settings, start: Weights | Path | None = None
    ) -> None:
        self.folder, self.settings = folder, settings
        self.deals, self.cpu_seconds = 0, 0.0
        self.critic_deals = 0
        """How many the critic learnt from in earlier runs."""
        self.reports: list[Report] = []
        self.tuning = start is not None
        torch.set_num_threads(1)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(settings.seed)
            self.learner = Learner(fastest_precision())
        if (folder / CHECKPOINT).exists():
            self._resume(folder / CHECKPOINT)
            return
        folder.mkdir(parents=True, exist_ok=True)
        if isinstance(start, Path):
            self._inherit(start / CHECKPOINT)
            return
        self.learner.eval()
        # Every kind of table is sampled, so that no feature is scaled as though it never varied.
        sample = self._play(None, DEALS_A_STEP, self._knobs(), self._generator())
        self.learner.calibrate(sample.experience)
        if start is not None:
            self.learner.policy.adopt(start)
            self.learner.understudy.adopt(start)

    def train(self, report_every: int, threads: int = 1) -> Iterator[Report | None]:
        """Yields after each step. Every so many deals, and at the end, it saves and reports."""
        figures = []
        torch.set_num_threads(max(threads // _WORKERS, 1))
        # Hopeless moves have gradients so small that they would slow the products fourfold.
        flush = partial(torch.set_flush_denormal, True)
        with ThreadPoolExecutor(min(threads, _WORKERS), initializer=flush) as workers:
            while self.deals < self.settings.deals:
                began = time.process_time()
                count = min(DEALS_A_STEP * (1 + self.tuning), self.settings.deals - self.deals)
                figures.append(self._step(count, workers))
                self.deals += count
                self.cpu_seconds += time.process_time() - began
                if self.deals % report_every < count or self.deals == self.settings.deals:
                    self._report(np.mean(figures, axis=0).round(5).tolist())
                    figures.clear()
                    yield self.reports[-1]
                else:
                    yield None

    def _step(self, count: int, workers: Executor) -> list[float]:
        """Play some deals and learn from them. Returns the last three figures of a report."""
        learner, knobs, spawn = self.learner, self._knobs(), self._generator().spawn
        learner.eval()
        lots = [
            workers.submit(self._play, self.settings.rules, size, knobs, *spawn(1))
            for size in (max(count // _WORKERS, _SMALLEST_LOT),) * _WORKERS
        ]
        experience, outcomes, questions = joined([lot.result() for lot in lots])
        policy = workers.submit(learner.teach_policy, experience, knobs, *spawn(1))
        critic = workers.submit(learner.teach_critic, outcomes, knobs, *spawn(1))
        workers.submit(learner.teach_understudy, questions, knobs, *spawn(1)).result()
        entropy, drift = policy.result()
        return [entropy, critic.result(), drift]

    def _knobs(self) -> Knobs:
        return knobs_at(self.deals, self.settings.deals, self.tuning, self.critic_deals)

    def _generator(self) -> np.random.Generator:
        # Seeded by the deals so far, so that a resumed run is the run that was never stopped.
        return np.random.default_rng([self.settings.seed, self.deals])

    def _play(
        self, rules: Rules | None, count: int, knobs: Knobs, rng: np.random.Generator
    ) -> Played:
        opponents = TUNING_SHARES if self.tuning else OPPONENT_SHARES
        return play(self.learner, line_up(rules, count, opponents, rng), knobs, rng)

    def _report(self, figures: list[float]) -> None:
        began, rules = time.process_time(), self.settings.rules or Rules()
        count = min(EVALUATION_DEALS, self.settings.deals)
        stakes = [
            stakes_against(self.learner.policy, rules, rival, count) for rival in (EASY, PLANNER)
        ]
        self.cpu_seconds += time.process_time() - began
        self.reports.append(Report(self.deals, round(self.cpu_seconds, 1), *stakes, *figures))
        self._save()

    def _identity(self) -> dict[str, Any]:
        rules = self.settings.rules and self.settings.rules.written_options
        return {"seed": self.settings.seed, "rules": rules}

    def _save(self) -> None:
        master_weights.save(self.learner.policy.export(), self.folder / WEIGHTS)
        log = "".join(json.dumps(report._asdict()) + "\n" for report in self.reports)
        (self.folder / LOG).write_text(log, encoding="utf-8")
        checkpoint = self._identity() | {
            "features": FEATURE_VERSION,
            "tuning": self.tuning,
            "critic_deals": self.critic_deals,
            "reports": [list(report) for report in self.reports],
            "learner": self.learner.snapshot(),
        }
        unfinished = self.folder / f"{CHECKPOINT}.partial"
        with unfinished.open("wb") as file:
            torch.save(checkpoint, file)
        unfinished.replace(self.folder / CHECKPOINT)

    def _inherit(self, path: Path) -> None:
        if not path.is_file():
            raise ValueError(f"{path.parent} holds no run to start from: it has no {path.name}")
        with _reading(path) as checkpoint:
            self.learner.restore(checkpoint["learner"])
            self.critic_deals = (
                checkpoint["critic_deals"] + Report(*checkpoint["reports"][-1]).deals
            )
            if not checkpoint["tuning"]:
                self.learner.understudy.load_state_dict(self.learner.policy.state_dict())

    def _resume(self, path: Path) -> None:
        with _reading(path) as checkpoint:
            changed = [name for name, own in self._identity().items() if checkpoint[name] != own]
            if not changed:
                self.learner.restore(checkpoint["learner"])
                self.tuning, self.critic_deals = checkpoint["tuning"], checkpoint["critic_deals"]
                self.reports = [Report(*report) for report in checkpoint["reports"]]
                self.deals, self.cpu_seconds = self.reports[-1][:2]
        if changed:
            raise ValueError(
                f"the run in {self.folder} began with other {' and '.join(changed)} settings: "
                "repeat them, or choose another folder"
            )
