import runpy
from collections import Counter
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from pettingzoo.test import api_test, seed_test

from pusoydos import PRESETS, Deal, IllegalMove, Rules, envs
from tests.support.strategies import house_deals_in_progress, random_house_rules, randoms

ENDGAME = ["4D 4S 9H", "5C 5H KS 2S", "7D"]
LARGEST = Rules(players=3, hand_size=17, spare_card="lowest", exchange=True, fours=True)


def started(deal, render_mode=None):
    env = envs.env(deal.rules, render_mode)
    env.reset(options={"deal": deal})
    return env


def play(env, *moves):
    for move in moves:
        env.step(envs.action_of(env.unwrapped.view(env.agent_selection), move))


def finish(env, rng):
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        env.step(None if over else rng.choice(observation["action_mask"].nonzero()[0]))
    return rewards


# PettingZoo gives this advice for every masked observation, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    "rules",
    [*(Rules.preset(preset, players=n) for preset in PRESETS for n in (2, 3, 4)), LARGEST],
)
def test_pettingzoo_accepts_it(rules):
    api_test(envs.env(rules), num_cycles=1000)
    seed_test(lambda: envs.env(rules), num_cycles=500)


def test_there_are_1365_actions():
    assert Counter(map(len, envs.ACTIONS)) == {0: 1, 1: 13, 2: 33, 3: 31, 5: 1287}
    assert envs.ACTIONS[:3] == ((), (0,), (1,))


def test_the_spaces_grow_only_for_larger_hands_an_exchange_or_four_card_plays():
    rng = Random(1)
    for _ in range(20):
        rules = random_house_rules(rng, hand_size=13, exchange=False, fours=False)
        assert envs.actions_for(rules) == envs.ACTIONS
        assert envs.fields_for(rules) == envs.FIELDS
    assert envs.FIELDS["played"] == slice(453, 661)
    assert envs.actions_for(Rules(exchange=True)) == (*envs.ACTIONS, (13,))
    actions = envs.actions_for(LARGEST)
    assert actions[:1365] == envs.ACTIONS
    # Two pairs that span a and b slots can be placed in C(20 - a - b, 2) ways.
    fours = sum(comb(20 - one - other, 2) for one in (2, 3, 4) for other in (2, 3, 4))
    assert Counter(map(len, actions)) == {0: 1, 1: 19, 2: 48, 3: 46, 4: fours, 5: comb(18, 5)}


def test_the_next_deal_begins_with_the_exchange_and_everyone_sees_it():
    rules = Rules(players=3, exchange=True)
    env = started(Deal.from_hands(rules, ["3D", "5C 6C", "7D"]))
    play(env, "3D")
    env.reset()
    assert env.unwrapped.deal.tribute == (1, 0)
    env = started(Deal.from_hands(rules, ["4D 5D 9H", "3D 6C 2S", "7D"], tribute=(1, 0)))
    play(env, "4D")
    vector, fields = env.observe("player_2")["observation"], envs.fields_for(rules)
    names = "loser", "winner", "given", "returned", "played"
    ones = [vector[fields[name]].nonzero()[0].tolist() for name in names]
    assert ones == [[2], [1], [51], [4], []]


def test_a_constructed_hand_too_large_for_the_slots_is_refused():
    rules = Rules(players=2, bombs="any")
    deal = Deal.from_hands(rules, [rules.deck[:14], "2S"])
    for attempt in (lambda: started(deal), lambda: envs.observe(deal.view(1))):
        with pytest.raises(ValueError, match="slots for 13 cards, and a hand holds 14"):
            attempt()


@given(house_deals_in_progress())
def test_the_mask_holds_exactly_the_legal_moves(deal):
    view = deal.view(deal.turn)
    actions = envs.observe(view)["action_mask"].nonzero()[0]
    moves = [envs.move_of(view, action) for action in actions]
    assert Counter(moves) == Counter(deal.legal_moves())
    assert [envs.action_of(view, move) for move in moves] == actions.tolist()
    assert not envs.observe(deal.view((deal.turn + 1) % deal.rules.players))["action_mask"].any()


@given(house_deals_in_progress(), randoms())
def test_an_agent_learns_nothing_from_hidden_cards(deal, rng):
    seat = rng.randrange(deal.rules.players)
    deals = deal, Deal.from_view(deal.view(seat), rng)
    one, other = (started(deal).observe(f"player_{seat}") for deal in deals)
    assert all(np.array_equal(one[part], other[part]) for part in one)


def test_an_observation_is_laid_out_as_documented():
    env = started(Deal.from_hands(Rules(players=3), ["4D 4S 9H", "7D", "5C 2S"]))
    play(env, "4D 4S", "pass")
    vector = env.observe("player_2")["observation"]
    # Suits run D, C, H, S: the 4D is card 4, the 4S card 7, the 5C card 9 and the 2S card 51.
    assert {name: vector[at].nonzero()[0].tolist() for name, at in envs.FIELDS.items()} == {
        "hand": [9, 51],
        "slot_ranks": [2, 13 + 12],
        "slot_suits": [1, 4 + 3],
        "unseen": [card for card in range(52) if card not in (4, 7, 9, 51)],
        "to_beat": [4, 7],
        "to_beat_kind": [1],
        "to_beat_by": [1],
        "turn": [0],
        "passed": [2],
        "counts": [2, 14 + 1, 28 + 1],
        "played": [52 + 4, 52 + 7],
    }


@given(house_deals_in_progress(), randoms())
def test_each_agent_is_paid_its_stakes(deal, rng):
    env = started(deal)
    rewards = finish(env, rng)
    assert tuple(rewards[agent] for agent in env.possible_agents) == env.unwrapped.deal.scores


@pytest.mark.parametrize("winner_leads", [True, False])
def test_the_last_winner_leads_where_the_rules_say_until_a_new_seed(winner_leads):
    env = envs.env(Rules(winner_leads=winner_leads))
    env.reset(seed=1)
    first = env.unwrapped.deal
    finish(env, Random(1))
    winner = env.unwrapped.deal.winner
    env.reset()
    assert env.unwrapped.deal.leader == (winner if winner_leads else None)
    assert env.unwrapped.deal.hands != first.hands
    finish(env, Random(1))
    env.reset(seed=np.int64(1))
    assert env.unwrapped.deal == first


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (0, IllegalMove, "cannot pass"),
        (2, IllegalMove, "must include 4D"),
        (13, IllegalMove, "needs slot 12"),
        (-1, ValueError, "0 to 1364"),
        (1365, ValueError, "0 to 1364"),
        (1.5, ValueError, "0 to 1364"),
        (None, ValueError, "0 to 1364"),
    ],
)
def test_a_refused_action_names_its_cause_and_changes_nothing(action, error, cause):
    deal = Deal.from_hands(Rules(players=3), ENDGAME)
    env = started(deal)
    with pytest.raises(error, match=cause):
        env.step(action)
    env.step(np.array(1))
    assert env.unwrapped.deal == deal.play("4D")


def test_bad_settings_are_refused():
    with pytest.raises(TypeError, match="must be a Rules"):
        envs.env("big-two")
    with pytest.raises(ValueError, match="render_mode"):
        envs.env(render_mode="rgb_array")
    with pytest.raises(ValueError, match="same rules"):
        envs.env().reset(options={"deal": Deal.shuffled(Rules(players=2), 1)})


def test_rendering_shows_the_table(capsys):
    deal = Deal.from_hands(Rules(players=3), ENDGAME).play("4D").play("pass")
    text = started(deal, "ansi").render()
    assert text.splitlines() == [
        "player_0           4S 9H",
        "player_1  passed   5C 5H KS 2S",
        "player_2  to move  7D",
        "table: 4D from player_0",
    ]
    play(started(deal, "human"), "7D")
    printed = capsys.readouterr().out
    assert printed.startswith(text)
    assert "player_2  +2       out" in printed


def test_the_example_learns():
    example = runpy.run_path(Path(__file__).parents[2] / "examples" / "reinforce.py")
    env, rng = envs.env(), np.random.default_rng(0)
    before, doubt = example["evaluate"](env, np.zeros(example["FEATURES"]), 100, rng)
    after, more_doubt = example["evaluate"](env, example["train"](env, 600, rng), 150, rng)
    assert after - more_doubt > before + doubt
