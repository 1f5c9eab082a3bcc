"""A network that learns to play as `hard` does, and stands in for it at a small part of the cost.

It is shown `hard`'s move in a sample of the positions that it meets itself.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from pusoydos.bots.hard import DEFAULT_EFFORT
from pusoydos.sim.batch import Decisions, Stepper
from pusoydos.sim.kernel.chance import MAX_SEED
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.search.hard import best_cards_in
from pusoydos.sim.stepping import Deals
from pusoydos.training.acting import move_scores
from pusoydos.training.networks import Policy, log_softmax


class Lesson(NamedTuple):
    decisions: Decisions
    choices: Ints
    """`hard`'s move in each position, counted among that position's own."""


def lesson_from(questions: Deals, rng: np.random.Generator) -> Lesson:
    """Ask `hard` for its move in each of these deals, where the seat on turn has a choice."""
    seeds = rng.integers(MAX_SEED, size=len(questions.states)).tolist()
    answers = [
        best_cards_in(rules, state, seed, DEFAULT_EFFORT)
        for rules, state, seed in zip(questions.rules, questions.states, seeds, strict=True)
    ]
    asked = Stepper(questions).decisions
    choices = asked.best(asked.cards == np.repeat(answers, asked.counts))
    return Lesson(asked, choices)


def surprise(understudy: Policy, lesson: Lesson) -> Tensor:
    """The cross-entropy of `hard`'s moves."""
    scores, ragged = move_scores(understudy, lesson.decisions)
    return -log_softmax(scores, ragged)[ragged.starts + torch.from_numpy(lesson.choices)].mean()
