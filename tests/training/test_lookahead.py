from dataclasses import replace

import numpy as np
import pytest

from pusoydos import Rules
from pusoydos.sim.batch import Stepper, shuffled
from pusoydos.sim.stepping import EASY

torch = pytest.importorskip("torch")

from pusoydos.training.acting import copies, critic_rows  # noqa: E402
from pusoydos.training.experience import play  # noqa: E402
from pusoydos.training.lineups import line_up, seat_opponents, spread  # noqa: E402
from pusoydos.training.lookahead import advantages_of, values_after  # noqa: E402
from pusoydos.training.settings import knobs_at  # noqa: E402


@torch.no_grad()
def test_a_move_is_worth_the_critics_next_estimate_or_else_the_result(learner):
    rng = np.random.default_rng(0)
    deals = shuffled([Rules()], np.zeros(200, np.int64), 1)
    seats = seat_opponents(deals, np.full(200, EASY))
    stepper, ended = Stepper(deals), 0
    while not stepper.is_over:
        which, choices = stepper.decisions.deals, rng.integers(stepper.decisions.counts)
        foreseen = values_after(learner, copies(deals, which), choices, rng)
        stepper.step(choices)
        found = stepper.scores[np.arange(200), seats] / spread(deals)
        going = stepper.decisions.deals
        found[going] = learner.critic(critic_rows(deals, going)).numpy()
        np.testing.assert_allclose(foreseen, found[which], atol=0.02)
        ended += len(which) - len(going)
    assert ended == 200


def test_over_all_the_moves_that_may_be_made_the_gradient_is_that_of_the_expected_value():
    scores = torch.tensor([2.0, 1.0, 0.5, -3.0, -5.0], requires_grad=True)
    values = np.array([0.1, 0.4, -0.2, 0.9, -1.0], np.float32)
    log_chances = scores.log_softmax(0)
    logs, counts = log_chances.detach().numpy(), np.array([5])
    advantages = sum(
        chance * advantages_of(values, logs, counts, np.array([made]))
        for made, chance in enumerate(np.exp(logs))
    )
    [estimated] = torch.autograd.grad(
        log_chances @ torch.from_numpy(advantages), scores, retain_graph=True
    )
    [true] = torch.autograd.grad(log_chances.exp() @ torch.from_numpy(values), scores)
    torch.testing.assert_close(estimated, true)


def test_looking_ahead_judges_several_moves_of_a_decision_under_any_rules(learner):
    def most_judged(looks_ahead):
        rng, knobs = np.random.default_rng(0), knobs_at(0, 1, True)
        knobs = replace(knobs, looks_ahead=looks_ahead)
        sample = play(learner, line_up(None, 300, True, rng), knobs, rng).experience
        assert np.isfinite(sample.advantages).all()
        starts = sample.counts.cumsum() - sample.counts
        return np.add.reduceat((sample.advantages != 0).astype(int), starts).max()

    assert most_judged(False) == 1
    assert most_judged(True) > 2
