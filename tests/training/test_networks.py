import numpy as np
import pytest

from pusoydos import Rules
from pusoydos.sim.batch import Batch

torch = pytest.importorskip("torch")

from pusoydos.training.networks import Policy, Ragged, log_softmax  # noqa: E402


def test_moves_listed_end_to_end_learn_as_they_would_one_decision_at_a_time():
    torch.manual_seed(0)
    policy, decisions = Policy(torch.float64), Batch(Rules(), 5, features=2).decisions

    def first_moves_log_chance(positions, moves, counts):
        ragged = Ragged.of(counts)
        scores = policy(policy.read(positions), moves, ragged)
        if len(counts) == 1:
            return scores.log_softmax(0)[0]
        return log_softmax(scores, ragged)[ragged.starts].sum()

    together = first_moves_log_chance(decisions.positions, decisions.moves, decisions.counts)
    apart = sum(
        first_moves_log_chance(position[None], moves, np.array([len(moves)]))
        for position, moves in zip(
            decisions.positions, np.split(decisions.moves, decisions.starts[1:-1]), strict=True
        )
    )
    weights = [policy.position.weight, policy.move.weight]
    torch.testing.assert_close(together, apart)
    torch.testing.assert_close(
        torch.autograd.grad(together, weights), torch.autograd.grad(apart, weights)
    )
