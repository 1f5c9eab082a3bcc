"""Which plays answer which. The rule is `least_answer`, and all else in the simulator asks it."""

from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.bits import (
    FIRST_SUIT,
    TWOS,
    highest,
    popcount,
    ranks_of,
    ranks_with,
)
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import (
    BARE_FOUR,
    FIVE,
    FOUR,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    SHAPES,
    SINGLE,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPLE,
    flush_strength,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import BOMBS_ON_ANY, NO_BOMBS, RuleSet

NEVER = 1 << 10
"""A strength that no play reaches."""


@inlined
def least_without_bombs(to_beat: int, shape: int) -> int:
    return strength_of(to_beat) + 1 if shape == shape_of(to_beat) else NEVER


@inlined
def least_answer(rules: RuleSet, to_beat: int, shape: int) -> int:
    """The least strength with which a play of this shape answers a play."""
    if shape != FIVE or rules.bombs == NO_BOMBS or shape_of(to_beat) == FIVE:
        return least_without_bombs(to_beat, shape)
    is_single_two = shape_of(to_beat) == SINGLE and to_beat & TWOS != 0
    return FOUR_OF_A_KIND if is_single_two or rules.bombs == BOMBS_ON_ANY else NEVER


@primitive
def answers(rules: RuleSet, play: int, to_beat: int) -> bool:
    return strength_of(play) >= least_answer(rules, to_beat, shape_of(play))


@primitive
def yields_to_bomb(rules: RuleSet, play: int) -> bool:
    """Whether a bomb answers this play, though it has fewer cards."""
    return shape_of(play) != FIVE and least_answer(rules, play, FIVE) != NEVER


@primitive
def _best_four(cards: int) -> int:
    if ranks_with(cards, 4):
        return BARE_FOUR + (highest(ranks_with(cards, 4)) >> 2)
    paired = ranks_with(cards, 2)
    return highest(cards & paired * RANK_BITS) if popcount(paired) >= 2 else -1


@primitive
def _best_five(rules: RuleSet, cards: int) -> int:
    best, ranks = -1, ranks_of(cards)
    for run in range(rules.run_count):
        if ranks & rules.runs[run] == rules.runs[run]:
            top_suit = highest(cards >> 4 * rules.run_tops[run] & RANK_BITS)
            best = max(best, STRAIGHT + run * 4 + top_suit)
            for suit in range(4):
                if cards >> suit & rules.runs[run] == rules.runs[run]:
                    best = max(best, STRAIGHT_FLUSH + run * 4 + suit)
    for suit in range(4):
        if popcount(cards & FIRST_SUIT << suit) >= 5:
            best = max(best, flush_strength(rules, highest(cards & FIRST_SUIT << suit)))
    if ranks_with(cards, 3) and popcount(ranks_with(cards, 2)) >= 2:
        best = max(best, FULL_HOUSE + (highest(ranks_with(cards, 3)) >> 2))
    if ranks_with(cards, 4) and popcount(cards) >= 5:
        best = max(best, FOUR_OF_A_KIND + (highest(ranks_with(cards, 4)) >> 2))
    return best


@primitive
def best_strength(rules: RuleSet, cards: int, shape: int) -> int:
    """The strength of the best play of a shape among any number of cards; -1 if there is none."""
    if shape == SINGLE:
        return highest(cards)
    if shape == PAIR:
        return highest(cards & ranks_with(cards, 2) * RANK_BITS)
    if shape == TRIPLE:
        return highest(ranks_with(cards, 3)) >> 2
    return _best_four(cards) if shape == FOUR else _best_five(rules, cards)


@primitive
def has_bomb(rules: RuleSet, cards: int) -> bool:
    return rules.bombs != NO_BOMBS and _best_five(rules, cards) >= FOUR_OF_A_KIND


@primitive
def can_answer(rules: RuleSet, cards: int, to_beat: int) -> bool:
    """Whether any play among these cards, however many they are, answers this one."""
    for shape in range(SHAPES):
        least = least_answer(rules, to_beat, shape)
        if least != NEVER and best_strength(rules, cards, shape) >= least:
            return True
    return False
