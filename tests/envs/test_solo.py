from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from pusoydos import PASS, Deal, IllegalMove, Rules, arena, bots, envs
from tests.support import arena_bots

pytestmark = pytest.mark.filterwarnings("ignore:.*An action outside the mask")


def started(hands, opponents="easy", strict=False, leader=0, **options):
    rules = Rules(players=len(hands), **options)
    env = envs.SoloEnv(rules, opponents, strict=strict)
    observation, _ = env.reset(options={"deal": Deal.from_hands(rules, hands, leader)})
    return env, observation


def play(env, move):
    return env.step(envs.action_of(env.view(), move))


def episode(env, seed=None):
    observation, _ = env.reset(seed=seed)
    rng, rewards, over = Random(0), [], False
    while not over:
        assert env.view().legal_moves() != [PASS]
        assert np.array_equal(observation["observation"], envs.observe(env.view())["observation"])
        observation, reward, over, _, _ = env.step(rng.choice(env.action_masks().nonzero()[0]))
        rewards.append(reward)
    assert rewards == [0] * (len(rewards) - 1) + [env.deal.scores[0]]
    return env.deal


@pytest.mark.parametrize("rules", [None, Rules(players=3, hand_size=17, exchange=True, fours=True)])
def test_gymnasium_accepts_it(rules):
    check_env(gymnasium.make("PusoyDos-v0", rules=rules, opponents="random").unwrapped)


def test_a_seed_repeats_a_series_of_deals_and_the_opponents_moves_in_them():
    env, twin = (envs.SoloEnv(None, ["random", arena_bots.Seeded, "random"]) for _ in range(2))
    other = episode(twin, seed=4)
    series = [episode(env, seed=3), episode(env)]
    assert [episode(twin, seed=3), episode(twin)] == series
    assert len({deal.dealt for deal in (*series, other)}) == 3


def test_each_opponent_plays_its_own_seat_and_sees_only_that():
    class Noting:
        def __init__(self):
            self.seats = set()

        def choose(self, view):
            self.seats.add(view.seat)
            return bots.create("easy").choose(view)

    each, every = [Noting(), Noting(), Noting()], Noting()
    episode(envs.SoloEnv(opponents=each), seed=1)
    episode(envs.SoloEnv(opponents=every), seed=1)
    assert [bot.seats for bot in (*each, every)] == [{1}, {2}, {3}, {1, 2, 3}]


def test_after_a_deal_its_winner_gives_back_a_card_whether_learner_or_bot():
    for leader in (0, 1):
        env, _ = started(["3C", "4C"], leader=leader, exchange=True)
        env.step(env.action_masks().argmax())
        env.reset()
        assert (env.deal.exchange.winner, env.deal.is_exchanging) == (leader, leader == 0)
        env.step(env.action_masks().argmax())
        assert env.deal.exchange.returned


def test_a_deal_lost_without_a_choice_is_paid_for_by_one_pass():
    env, observation = started(["3C 4C", "2S 2H"], leader=1)
    assert observation["action_mask"].nonzero()[0].tolist() == [0]
    assert env.step(1)[1:] == (0, False, False, {"refusal": "deal_over"})
    observation, *rest = env.step(0)
    assert (observation["action_mask"].any(), rest) == (False, [-1, True, False, {}])


def test_under_play_on_the_move_that_goes_out_is_paid_for_the_finished_deal():
    env, _ = started(["2S", "4C 5C", "6C 7C 8C"], play_on=True)
    assert play(env, "2S")[1:3] == (2, True)
    assert len(env.deal.out) >= 2


def test_an_action_outside_the_mask_changes_nothing_and_says_why():
    env, _ = started(["3C 4C", "5C 6C"])
    deal = env.deal
    with pytest.warns(UserWarning, match="outside the mask"):
        assert env.step(0)[1:] == (0, False, False, {"refusal": "must_lead"})
    with pytest.raises(ValueError, match="from 0 to 1364"):
        env.step(1365)
    assert env.deal == deal


def test_a_strict_environment_raises_and_can_go_on():
    env, _ = started(["3C", "5C 6C"], strict=True)
    with pytest.raises(IllegalMove):
        env.step(0)
    assert play(env, "3C")[1:3] == (1, True)


def test_a_step_outside_an_episode_is_refused():
    finished, _ = started(["3C", "5C"])
    play(finished, "3C")
    faulted, _ = started(["3C 4C", "5C"], arena_bots.Silent())
    with pytest.raises(arena.BotFault, match="Silent chose None"):
        play(faulted, "3C")
    for env in (envs.SoloEnv(), finished, faulted):
        with pytest.raises(ResetNeeded):
            env.step(1)


@pytest.mark.parametrize(
    ("opponents", "cause"),
    [
        (["easy", "easy"], "1 or 3 opponents for 4 players, not 2"),
        ("expert", "no bot is called 'expert'"),
        ("master:missing.npz", "missing.npz"),
        (None, "a bot, its name or its class, not None"),
    ],
)
def test_bad_opponents_are_refused_at_once(opponents, cause):
    with pytest.raises(ValueError, match=cause):
        envs.SoloEnv(opponents=opponents)
