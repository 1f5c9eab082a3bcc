from dataclasses import replace

import numpy as np
import pytest

from pusoydos import Rules
from pusoydos.sim.batch import Stepper, shuffled
from pusoydos.sim.stepping import EASY, LEARNER

torch = pytest.importorskip("torch")

from pusoydos.training.acting import copies, critic_rows, draw  # noqa: E402
from pusoydos.training.experience import play  # noqa: E402
from pusoydos.training.lineups import (  # noqa: E402
    TUNING_SHARES,
    line_up,
    seat_opponents,
    spread,
)
from pusoydos.training.lookahead import BLEND, advantages_of, values_after  # noqa: E402
from pusoydos.training.settings import knobs_at  # noqa: E402


@torch.no_grad()
def test_a_move_is_worth_the_critics_next_two_estimates_or_else_the_result(learner):
    rng = NoLuck(np.random.PCG64(0))
    deals = shuffled([Rules()], np.zeros(200, np.int64), 1)
    seats = seat_opponents(deals, np.full(200, EASY))
    stepper, foreseen, found, ended = Stepper(deals), [], [], 0
    while not stepper.is_over:
        which, (choices, _) = stepper.decisions.deals, draw(learner.policy, stepper.decisions, rng)
        foreseen.append((which, values_after(learner, copies(deals, which), choices, rng)))
        stepper.step(choices)
        found.append(stepper.scores[np.arange(200), seats] / spread(deals))
        going = stepper.decisions.deals
        found[-1][going] = learner.critic(critic_rows(deals, going)).numpy()
        ended += len(which) - len(going)
    assert ended == 200
    for (which, values), sooner, later in zip(foreseen, found, found[1:] + found[-1:], strict=True):
        np.testing.assert_allclose(values, (0.3 * sooner + 0.7 * later)[which], atol=0.02)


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


class NoLuck(np.random.Generator):
    """Every network makes its best move, and every decision is studied."""

    def gumbel(self, size):
        return np.zeros(size)

    def random(self, size):
        return np.zeros(size)


@torch.no_grad()
def test_the_advantages_are_those_of_playing_every_move_on_under_any_rules_and_rivals(learner):
    rng = NoLuck(np.random.PCG64(0))
    # The understudy starts as the policy's twin. Make it unlike.
    learner.understudy.score.weight.neg_()
    deals = line_up(None, 200, TUNING_SHARES, np.random.default_rng(0))
    # Only deals that open with a decision of the policy's are kept, so `play` lists those first.
    waiting = Stepper(deals).decisions
    deals = copies(deals, waiting.deals[deals.players[waiting.deals, waiting.seats] == LEARNER])
    first = Stepper(deals).decisions
    made, log_chances = draw(learner.policy, first, rng)
    owners = first.deals.repeat(first.counts)
    stakes = []
    for move, owner in enumerate(owners):
        if log_chances[move] < -12:
            stakes.append(0)
        else:
            stakes.append(
                played_on(learner, copies(deals, [owner]), move - first.starts[owner], rng)
            )
    values = np.array(stakes, np.float32)
    expected = advantages_of(values, log_chances, first.counts, first.starts[:-1] + made)

    knobs = replace(knobs_at(0, 1, True), looks_ahead=True)
    found = play(learner, deals, knobs, rng).experience.advantages[: len(expected)]
    judged = np.abs(expected) > 1e-3
    assert judged.sum() > 50
    # Rounding differs with the size of a batch, which can tip a rival's move that is all but tied.
    assert np.isclose(found, expected, rtol=0.1, atol=2e-3)[judged].mean() > 0.9


def played_on(learner, deal, choice, rng):
    stepper = Stepper(deal)
    [seat] = stepper.decisions.seats
    stepper.step([choice])
    values = []
    while not stepper.is_over and len(values) < 2:
        [turn] = stepper.decisions.seats
        if turn == seat:
            values.append(learner.critic(critic_rows(deal, np.array([0]))).item())
        network = learner.policy if deal.players[0, turn] == LEARNER else learner.understudy
        stepper.step(draw(network, stepper.decisions, rng)[0])
    values += [stepper.scores[0, seat] / spread(deal)[0]] * 2
    return BLEND @ values[:2]
