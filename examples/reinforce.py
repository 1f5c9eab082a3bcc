"""Learn to beat three `easy` bots in the PettingZoo environment, with REINFORCE and NumPy alone.

    pip install ".[envs]"
    python examples/reinforce.py

The policy is a softmax over the legal actions, linear in a few features of each.
"""

import argparse

import numpy as np

from pusoydos import bots, envs

LEARNER = "player_0"
RIVAL = bots.create("easy")
SLOTS = np.array([np.isin(range(13), slots) for slots in envs.ACTIONS], float)
FEATURES = 18


def describe(observation):
    """The legal actions, and a row of features for each."""
    vector, actions = observation["observation"], observation["action_mask"].nonzero()[0]
    ranks = vector[envs.FIELDS["slot_ranks"]].reshape(13, 13)
    spent = SLOTS[actions] @ ranks
    kept = ranks.sum(0) - spent
    size = spent.sum(1)
    facts = np.column_stack(
        [
            size == 0,
            size,
            (kept > 0).sum(1),  # Roughly the plays still needed to go out.
            ((spent > 0) & (kept > 0)).sum(1),  # Groups broken up.
            spent @ np.arange(13) / np.maximum(size, 1) / 4,  # How high the cards are.
            spent[:, -1],  # Twos.
        ]
    )
    leading = not vector[envs.FIELDS["to_beat"]].any()
    return actions, np.hstack([facts, facts * leading, facts * (ranks.sum() / 6 - 1)])


def play(env, weights, rng):
    """One deal: the learner's stakes, and the gradient of its moves' log-probability."""
    env.reset(seed=int(rng.integers(2**32)))
    gradient = np.zeros(FEATURES)
    for agent in env.agent_iter():
        if env.terminations[agent]:
            return env.rewards[LEARNER], gradient
        if agent == LEARNER:
            actions, features = describe(env.observe(agent))
            logits = features @ weights
            chances = np.exp(logits - logits.max())
            chances /= chances.sum()
            choice = rng.choice(len(actions), p=chances)
            gradient += features[choice] - chances @ features
            env.step(actions[choice])
        else:
            view = env.unwrapped.view(agent)
            env.step(envs.action_of(view, RIVAL.choose(view)))
    raise AssertionError("every deal ends")


def train(env, deals, rng, batch=25, rate=0.15):
    weights = np.zeros(FEATURES)
    for _ in range(deals // batch):
        stakes, gradients = zip(*[play(env, weights, rng) for _ in range(batch)], strict=True)
        step = (np.array(stakes) - np.mean(stakes)) @ np.array(gradients)
        weights += rate * step / (np.linalg.norm(step) + 1e-9)
    return weights


def evaluate(env, weights, deals, rng):
    """Mean stakes a deal, and the half-width of its 95% interval."""
    stakes = [play(env, weights, rng)[0] for _ in range(deals)]
    return np.mean(stakes), 1.96 * np.std(stakes, ddof=1) / np.sqrt(deals)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=4000, help="deals to train on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    env, rng = envs.env(), np.random.default_rng(options.seed)
    report = "{}: {:+.2f} +/- {:.2f} stakes a deal against three easy bots"
    print(report.format("Before", *evaluate(env, np.zeros(FEATURES), 300, rng)), flush=True)
    weights = train(env, options.deals, rng)
    print(report.format("After", *evaluate(env, weights, 1500, rng)))


if __name__ == "__main__":
    main()
