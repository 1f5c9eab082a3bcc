from functools import cache
from random import Random

from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.splits import fewest_plays, list_splits, new_splits
from tests.support.strategies import random_house_rules


def fewest_by_trying_everything(rules, cards):
    masks = [play.mask for play in rules.plays(cards)]

    @cache
    def fewest(hand):
        lowest = hand & -hand
        return hand and 1 + min(fewest(hand ^ m) for m in masks if m & lowest and not m & ~hand)

    return fewest(rules.ranking.mask(cards))


def test_the_fewest_plays_are_those_that_a_full_search_finds():
    rng, with_three_fives = Random(2), 0
    for _ in range(300):
        rules = random_house_rules(rng)
        # A short deck makes fours of a kind and second fives common.
        pool = rng.choice([rules.deck, rules.deck[:24], rules.deck[::2]])
        cards = rng.sample(pool, rng.choice([13, rng.randint(0, 18)]))
        hand, splits = rules.ranking.mask(cards), new_splits()
        list_splits(ruleset(rules), hand, splits, MAX_MOVES, False)
        found = fewest_plays(ruleset(rules), splits, hand)
        fewest = fewest_by_trying_everything(rules, cards)
        is_cut_short = splits["count"] == len(splits["aside"])
        assert found >= fewest if is_cut_short else found == fewest, (rules, cards)
        with_three_fives += found == 3 and len(cards) == 15
    assert with_three_fives
