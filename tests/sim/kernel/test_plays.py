from functools import cache
from random import Random

import numpy as np

from pusoydos import Rules
from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.plays import can_beat, encode, list_plays, move_buffer
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.splits import fewest_plays
from tests.support.strategies import random_rules


def test_a_deck_holds_the_plays_counted_by_hand():
    rules, out = Rules(), np.empty(20_000, np.int64)
    listed = out[: list_plays(ruleset(rules), DECK, out)].tolist()
    assert len(listed) == 19_898
    assert sorted(listed) == [encode(play) for play in rules.plays(rules.deck)]


def test_cards_can_beat_a_play_only_if_one_of_their_plays_does():
    rng = Random(1)
    for _ in range(400):
        rules = random_rules(rng)
        deck = rng.sample(rules.deck, 52)
        cards = deck[13 : 13 + rng.randint(0, 22)]
        theirs, mask = rules.plays(cards), rules.ranking.mask(cards)
        own = rules.plays(deck[:13])
        for play in (*rng.sample(own, 8), own[-1], *theirs[-3:]):
            expected = any(other.beats(play) for other in theirs)
            assert can_beat(ruleset(rules), mask, encode(play)) == expected, (rules, cards, play)


def fewest_by_trying_everything(rules, cards):
    masks = [play.mask for play in rules.plays(cards)]

    @cache
    def fewest(hand):
        lowest = hand & -hand
        return hand and 1 + min(fewest(hand ^ m) for m in masks if m & lowest and not m & ~hand)

    return fewest(rules.ranking.mask(cards))


def test_the_fewest_plays_are_those_that_a_full_search_finds():
    rng = Random(2)
    for _ in range(600):
        rules = random_rules(rng)
        # A short deck makes fours of a kind and second fives common.
        pool = rng.choice([rules.deck, rules.deck[:24], rules.deck[::2]])
        cards = rng.sample(pool, rng.choice([13, rng.randint(0, 13)]))
        found = fewest_plays(ruleset(rules), rules.ranking.mask(cards), move_buffer())
        assert found == fewest_by_trying_everything(rules, cards), (rules, cards)
