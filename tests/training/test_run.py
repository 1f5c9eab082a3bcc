import numpy as np
import pytest

from pusoydos import Rules
from pusoydos.bots.master import weights as master_weights
from pusoydos.sim.batch import Batch
from pusoydos.sim.stepping import EASY
from tests.support.encoding import exact_scores

torch = pytest.importorskip("torch")

from pusoydos.training import acting  # noqa: E402
from pusoydos.training.evaluation import stakes_against  # noqa: E402
from pusoydos.training.run import CHECKPOINT, WEIGHTS, Run  # noqa: E402
from pusoydos.training.settings import DEALS_A_STEP, Settings, knobs_at  # noqa: E402

HEADS_UP = Rules(players=2)


def disagreements(policy, weights):
    """Decisions in which the weights make a move that is not the policy's best, ties apart."""
    policy.precision = torch.float32
    policy.eval()
    batch, count = Batch(Rules(), 50, seed=1, features=2), 0
    while not batch.is_over:
        decisions = batch.decisions
        with torch.no_grad():
            trained = acting.move_scores(policy, decisions)[0].numpy()
        exported = exact_scores(weights.widened(), decisions)
        np.testing.assert_allclose(exported, trained, atol=2e-3)
        # Moves that look alike to the network tie, and rounding then picks among them.
        rows = decisions.starts[:-1]
        shortfall = (
            trained[rows + decisions.best(trained)] - trained[rows + decisions.best(exported)]
        )
        count += int(np.sum(shortfall > 1e-5))
        batch.step(decisions.best(exported))
    return count


def test_a_short_run_learns_and_its_export_plays_the_same_moves(tmp_path):
    run = Run(tmp_path, Settings(deals=8 * DEALS_A_STEP, rules=Rules()))
    before = stakes_against(run.learner.policy, Rules(), EASY, 1000)
    *_, report = run.train(report_every=10**6)
    # Zero is level with `easy`.
    assert before < -0.5
    assert report.against_easy > -0.2
    assert disagreements(run.learner.policy, master_weights.load(tmp_path / WEIGHTS)) == 0


@pytest.mark.parametrize("tuning", [False, True])
def test_a_resumed_run_ends_as_one_that_was_never_stopped_on_one_thread_or_two(
    tmp_path, monkeypatch, tuning
):
    # The second step of the tuning run looks ahead.
    monkeypatch.setattr("pusoydos.training.settings._CRITIC_TRUSTED", 1)
    step, start = DEALS_A_STEP * (1 + tuning), master_weights.shipped() if tuning else None
    settings = Settings(deals=step + 100, seed=3, rules=HEADS_UP)
    list(Run(tmp_path / "whole", settings, start).train(report_every=10**6))
    next(Run(tmp_path / "parts", settings, start).train(report_every=1, threads=2))
    resumed = Run(tmp_path / "parts", settings)
    assert resumed.deals == step
    list(resumed.train(report_every=1, threads=2))
    whole, parts = (master_weights.load(tmp_path / name / WEIGHTS) for name in ("whole", "parts"))
    np.testing.assert_equal(whole.named(), parts.named())


def test_a_run_of_one_deal_ends_with_finite_figures(tmp_path):
    run = Run(tmp_path, Settings(deals=1, rules=HEADS_UP), master_weights.shipped())
    [report] = run.train(report_every=1)
    assert report.deals == 1
    assert np.isfinite(report).all()


def test_a_run_that_starts_from_another_keeps_its_critic_and_counts_what_it_has_learnt(tmp_path):
    first = Run(tmp_path / "first", Settings(deals=100))
    list(first.train(report_every=1))
    second = Run(tmp_path / "second", Settings(deals=50, seed=1), start=tmp_path / "first")
    for ours, theirs in (("critic", "critic"), ("policy", "policy"), ("understudy", "policy")):
        torch.testing.assert_close(
            second.learner.get_submodule(ours).state_dict(),
            first.learner.get_submodule(theirs).state_dict(),
        )
    list(second.train(report_every=1))
    assert Run(tmp_path / "second", second.settings).critic_deals == 100
    assert Run(tmp_path / "third", Settings(deals=1), tmp_path / "second").critic_deals == 150
    assert master_weights.load(tmp_path / "second" / WEIGHTS).features == 2


def test_only_a_critic_that_is_new_delays_the_lookahead_and_slows_the_start():
    new, kept = (knobs_at(0, 10**7, True, critic_deals) for critic_deals in (0, 6_000_000))
    assert (new.looks_ahead, kept.looks_ahead) == (False, True)
    assert new.policy_rate < kept.policy_rate / 100


def test_the_policy_waits_for_a_new_critic_only_in_a_run_long_enough_to_look_ahead():
    short, long = (knobs_at(500_000, deals, True) for deals in (2_000_000, 6_000_000))
    assert long.policy_rate < short.policy_rate / 5
    assert knobs_at(1_500_000, 6_000_000, True).policy_rate > short.policy_rate


def test_a_checkpoint_for_other_features_points_to_its_weights(tmp_path):
    torch.save({"features": 1}, tmp_path / CHECKPOINT)
    with pytest.raises(ValueError, match=r"other features.*from .*weights\.npz"):
        Run(tmp_path, Settings(deals=1))


def test_tuning_starts_from_the_given_weights(tmp_path):
    run = Run(tmp_path, Settings(deals=1), start=master_weights.shipped())
    assert disagreements(run.learner.policy, master_weights.shipped()) == 0
