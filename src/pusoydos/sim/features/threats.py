"""How likely a play is to stand, judged by counting the stronger plays among the unseen cards."""

from typing import NamedTuple

from pusoydos.rules.cards import RANKS
from pusoydos.rules.ranking import KIND_SPAN, RANK_BITS
from pusoydos.sim.kernel.bits import FIRST_SUIT, highest, lowest, popcount, rank_counts, ranks_with
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    FIVE,
    FLUSH,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    SINGLE,
    STRAIGHT_FLUSH,
    TRIPLE,
    can_beat,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State

UNIT = 64
"""Features are bytes, and this is the byte that stands for 1."""
_RANK_COUNT = len(RANKS)


class Threat(NamedTuple):
    """The unseen cards, and for each shape how many rivals are expected to hold a given play."""

    unseen: int
    single: float
    pair: float
    triple: float
    five: float


@primitive
def threat_from(state: State, rivals: int, unseen: int) -> Threat:
    """The threat from a set of seats. Only the sizes of their hands are looked at."""
    single = pair = triple = five = 0
    while rivals:
        held = popcount(state.hands[lowest(rivals)])
        single += held
        pair += _orderings(held, 2)
        triple += _orderings(held, 3)
        five += _orderings(held, 5)
        rivals &= rivals - 1
    pool = popcount(unseen)
    return Threat(
        unseen,
        single / max(pool, 1),
        pair / max(_orderings(pool, 2), 1),
        triple / max(_orderings(pool, 3), 1),
        five / max(_orderings(pool, 5), 1),
    )


@primitive
def _orderings(cards: int, chosen: int) -> int:
    ways = 1
    for taken in range(chosen):
        ways *= cards - taken
    return ways


@primitive
def _pairs_among(cards: int) -> int:
    # Two, three and four of a rank make one, three and six pairs.
    twos, threes, fours = ranks_with(cards, 2), ranks_with(cards, 3), ranks_with(cards, 4)
    return popcount(twos) + 2 * popcount(threes) + 3 * popcount(fours)


@primitive
def _triples_among(cards: int) -> int:
    return popcount(ranks_with(cards, 3)) + 3 * popcount(ranks_with(cards, 4))


@primitive
def _hold(expected: float) -> int:
    return UNIT if expected == 0 else int((UNIT - 4) / (1 + expected))


@primitive
def group_hold(threat: Threat, shape: int, top: int) -> int:
    """From 0 to `UNIT`, which means that nothing can beat this single, pair or triple."""
    if shape == SINGLE:
        return _hold(threat.single * popcount(threat.unseen >> top + 1))
    if shape == PAIR:
        same_rank = threat.unseen >> (top & ~3) & RANK_BITS
        level = popcount(same_rank) == 2 and highest(same_rank) > top & 3
        return _hold(threat.pair * (_pairs_among(threat.unseen >> (top | 3) + 1) + level))
    return _hold(threat.triple * _triples_among(threat.unseen >> (top | 3) + 1))


@primitive
def _overlapping(expected: float) -> float:
    """Fives that share most of their cards come together, so they count for less."""
    return expected / (1 + expected)


@primitive
def _expected_fives(rules: RuleSet, threat: Threat, strength: int) -> float:
    """Roughly how many families of stronger five-card hands the rivals hold."""
    unseen, expected = threat.unseen, 0.0
    kind, place = strength - strength % KIND_SPAN, strength % KIND_SPAN
    if strength < FLUSH:
        counts = rank_counts(unseen)
        for run in range(place // 4 + 1, rules.run_count):
            ways, ranks = 1, rules.runs[run]
            while ranks:
                ways *= counts >> lowest(ranks) & RANK_BITS
                ranks &= ranks - 1
            expected += _overlapping(ways * threat.five * 2) / 2
    if strength < FULL_HOUSE:
        for suit in range(4):
            suited = unseen & FIRST_SUIT << suit
            weaker = 0
            if kind == FLUSH:
                top = place
                if rules.flushes_by_suit:
                    own_suit = place // _RANK_COUNT
                    top = place % _RANK_COUNT * 4 + own_suit + (own_suit - suit) * 52
                weaker = suited & (1 << min(max(top, 0), 52)) - 1
            ways = (_orderings(popcount(suited), 5) - _orderings(popcount(weaker), 5)) // 120
            expected += _overlapping(ways * threat.five)
    if strength < FOUR_OF_A_KIND:
        triples = _triples_among(unseen >> 4 * place + 4 if kind == FULL_HOUSE else unseen)
        expected += triples * threat.five * _pairs_among(unseen) / 2
    if strength < STRAIGHT_FLUSH:
        fours = ranks_with(unseen >> 4 * place + 4 if kind == FOUR_OF_A_KIND else unseen, 4)
        expected += popcount(fours) * threat.five * popcount(unseen) / 4
    return expected


@primitive
def hold(rules: RuleSet, threat: Threat, play: int) -> int:
    """From 0 to `UNIT`, which means that nothing can beat this play."""
    shape, strength = shape_of(play), strength_of(play)
    if shape != FIVE:
        return group_hold(threat, shape, strength * 4 if shape == TRIPLE else strength)
    if threat.five == 0 or not can_beat(rules, threat.unseen, play):
        return UNIT
    return _hold(_expected_fives(rules, threat, strength) + 0.01)


@primitive
def height(play: int) -> int:
    """A play's strength within its shape, from 1 to `UNIT`; 0 for a pass."""
    shape, strength = shape_of(play), strength_of(play)
    if shape == TRIPLE:
        return strength * 5 + 4
    if shape != FIVE:
        return (strength + 1) * UNIT // 52 if play else 0
    if strength < FULL_HOUSE:
        return 1 + (strength // 2 if strength < FLUSH else 22 + (strength - FLUSH) * 2 // 5)
    if strength < FOUR_OF_A_KIND:
        return 45 + strength - FULL_HOUSE
    return min(59 + (strength - FOUR_OF_A_KIND) // 3, UNIT)
