"""Random rule sets and deals, for Hypothesis and for plain seeded loops."""

from random import Random

from hypothesis import strategies as st

from pusoydos import Deal, Rules
from pusoydos.rules.options import CHOICES


def random_rules(rng, **fixed):
    options = {option: rng.choice(choices) for option, choices in CHOICES.items()}
    options |= {"suits": "".join(rng.sample("CDHS", 4)), "wins_needed": rng.randint(1, 3)} | fixed
    if options["play_on"]:
        options["scoring"] = "places"
    return Rules(**options)


def play_randomly(deal, rng, moves=1000):
    for _ in range(moves):
        if deal.is_over:
            break
        deal = deal.play(rng.choice(deal.legal_moves()))
    return deal


def random_position(rules, rng):
    """An unfinished deal, anywhere from its first move to its last."""
    leader = rng.choice([None, None, rng.randrange(rules.players)])
    finished = play_randomly(Deal.shuffled(rules, rng, leader=leader), rng)
    return finished.at(rng.randrange(len(finished.history)))


def randoms():
    return st.integers(0, 2**32).map(Random)


def rule_sets(**fixed):
    return randoms().map(lambda rng: random_rules(rng, **fixed))


def deals_in_progress():
    return st.builds(random_position, rule_sets(), randoms())


def finished_deals():
    return st.builds(play_randomly, deals_in_progress(), randoms())
