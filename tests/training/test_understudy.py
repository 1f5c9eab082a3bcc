import numpy as np
import pytest

from pusoydos import Rules
from pusoydos.sim.stepping import LEARNER, UNDERSTUDY

pytest.importorskip("torch")

from pusoydos.training.acting import copies
from pusoydos.training.experience import play
from pusoydos.training.lineups import OPPONENT_SHARES, TUNING_SHARES, line_up
from pusoydos.training.settings import knobs_at
from pusoydos.training.understudy import lesson_from, surprise


def questions(learner, seed):
    rng = np.random.default_rng(seed)
    learner.eval()
    return play(
        learner, line_up(Rules(), 1400, TUNING_SHARES, rng), knobs_at(0, 1, True), rng
    ).questions


def test_hard_is_asked_about_the_understudys_turns_and_sees_no_other_hand(learner):
    asked = questions(learner, 1)
    rows, turns = np.arange(len(asked.states)), asked.states["turn"]
    assert len(rows) > 100
    assert (asked.players[rows, turns] == UNDERSTUDY).all()

    # Two rivals with hands of one size trade them.
    swapped, trades = copies(asked, rows), 0
    for hands, turn in zip(swapped.states["hands"], turns, strict=True):
        one, other = (turn + 1) % 4, (turn + 2) % 4
        if int(hands[one]).bit_count() == int(hands[other]).bit_count():
            hands[[one, other]] = hands[[other, one]]
            trades += 1
    assert trades > 10
    lessons = [lesson_from(deals, np.random.default_rng(2)) for deals in (asked, swapped)]
    np.testing.assert_equal(*lessons)


def test_lessons_bring_the_understudy_nearer_to_hard_and_leave_the_policy_alone(learner):
    rng = np.random.default_rng(0)
    exam = lesson_from(questions(learner, 1), rng)
    before = surprise(learner.understudy, exam).item()
    for seed in range(2, 8):
        learner.teach_understudy(questions(learner, seed), knobs_at(0, 1, True), rng)
    learner.eval()
    assert surprise(learner.understudy, exam).item() < before - 0.1
    assert surprise(learner.policy, exam).item() == pytest.approx(before)


def test_a_run_from_scratch_seats_no_understudy():
    players = line_up(None, 500, OPPONENT_SHARES, np.random.default_rng(0)).players
    assert LEARNER in players
    assert UNDERSTUDY not in players
