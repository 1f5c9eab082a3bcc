"""How few plays would empty a hand."""

from pusoydos.sim.kernel.bits import popcount, ranks_of, ranks_with
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import cards_of, list_fives
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.structs import Ints


@primitive
def fewest_without_fives(hand: int) -> int:
    # Each rank goes in one play, but four of a rank need two.
    return popcount(ranks_of(hand)) + popcount(ranks_with(hand, 4))


@primitive
def fewest_given(hand: int, fives: Ints, count: int) -> int:
    """The fewest plays, given the five-card hands of this hand or of one that contains it."""
    fewest = fewest_without_fives(hand)
    for first in range(count):
        if cards_of(fives[first]) & ~hand:
            continue
        rest = hand & ~fives[first]
        fewest = min(fewest, 1 + fewest_without_fives(rest))
        # Thirteen cards have room for a second five, and no third.
        if popcount(rest) >= 5:
            for second in range(first):
                if not cards_of(fives[second]) & ~rest:
                    fewest = min(fewest, 2 + fewest_without_fives(rest & ~fives[second]))
    return fewest


@primitive
def fewest_plays(rules: RuleSet, hand: int, scratch: Ints) -> int:
    """The fewest plays that empty a hand of up to 13 cards. Overwrites the move buffer."""
    return fewest_given(hand, scratch, list_fives(rules, hand, scratch, 0))
