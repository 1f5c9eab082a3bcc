"""How likely a play is to stand, judged by counting the stronger plays among the unseen cards."""

from typing import NamedTuple

from pusoydos.rules.cards import RANKS
from pusoydos.rules.ranking import KIND_SPAN, RANK_BITS
from pusoydos.sim.kernel.answers import best_strength, can_answer, least_answer, yields_to_bomb
from pusoydos.sim.kernel.bits import (
    DECK,
    FIRST_SUIT,
    lowest,
    popcount,
    rank_counts,
    ranks_with,
)
from pusoydos.sim.kernel.groups import count_groups
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import (
    BARE_FOUR,
    FIVE,
    FLUSH,
    FOUR,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    SINGLE,
    STRAIGHT_FLUSH,
    TRIPLE,
    shape_of,
    strength_of,
    tops_from,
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
    four: float
    five: float
    bombs: float
    """How many bombs they are expected to hold, under rules that have any."""


@primitive
def threat_from(rules: RuleSet, state: State, rivals: int, unseen: int) -> Threat:
    """The threat from a set of seats. Of their hands, only what everyone knows is used."""
    single = pair = triple = four = five = possible = 0
    while rivals:
        seat = lowest(rivals)
        held = popcount(state.hands[seat])
        possible |= ~state.barred[seat] | state.shown[seat]
        single += held
        pair += _orderings(held, 2)
        triple += _orderings(held, 3)
        four += _orderings(held, 4)
        five += _orderings(held, 5)
        rivals &= rivals - 1
    unseen &= possible
    pool = popcount(unseen)
    four_rate, five_rate = four / max(_orderings(pool, 4), 1), five / max(_orderings(pool, 5), 1)
    bombs = 0.0
    if rules.bombs and five and pool >= 5:
        bombs = popcount(ranks_with(unseen, 4)) * four_rate
        for run in range(rules.run_count):
            for suit in range(4):
                bombs += (unseen >> suit & rules.runs[run] == rules.runs[run]) * five_rate
    return Threat(
        unseen,
        single / max(pool, 1),
        pair / max(_orderings(pool, 2), 1),
        triple / max(_orderings(pool, 3), 1),
        four_rate,
        five_rate,
        bombs,
    )


@inlined
def _orderings(cards: int, chosen: int) -> int:
    ways = 1
    for taken in range(chosen):
        ways *= cards - taken
    return ways


@primitive
def _hold(expected: float) -> int:
    return UNIT if expected == 0 else int((UNIT - 4) / (1 + expected))


@primitive
def risk_of_bomb(threat: Threat) -> int:
    """From 0, which means that no rival can have one, to `UNIT`."""
    return UNIT - _hold(threat.bombs)


@inlined
def _expected_bombs(rules: RuleSet, threat: Threat, play: int) -> float:
    return threat.bombs if rules.bombs and yields_to_bomb(rules, play) else 0.0


@inlined
def group_hold(rules: RuleSet, threat: Threat, play: int) -> int:
    """From 0 to `UNIT`, which means that nothing can beat this single, pair or triple."""
    shape = shape_of(play)
    rate = threat.single if shape == SINGLE else threat.pair if shape == PAIR else threat.triple
    tops = tops_from(shape, least_answer(rules, play, shape))
    expected = rate * count_groups(threat.unseen, shape, tops)
    return _hold(expected + _expected_bombs(rules, threat, play))


@primitive
def _expected_fours(rules: RuleSet, threat: Threat, strength: int) -> float:
    """Roughly how many stronger four-card plays the rivals hold."""
    unseen = threat.unseen
    if best_strength(rules, unseen, FOUR) <= strength:
        return 0.0
    higher_pairs = count_groups(unseen, PAIR, tops_from(PAIR, strength + 1))
    fours = ranks_with(unseen & tops_from(TRIPLE, max(strength + 1 - BARE_FOUR, 0)), 4)
    return threat.four * (higher_pairs * count_groups(unseen, PAIR, DECK) / 2 + popcount(fours))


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
        triples = count_groups(
            unseen, TRIPLE, tops_from(TRIPLE, place + 1 if kind == FULL_HOUSE else 0)
        )
        expected += triples * threat.five * count_groups(unseen, PAIR, DECK) / 2
    if strength < STRAIGHT_FLUSH:
        fours = ranks_with(unseen >> 4 * place + 4 if kind == FOUR_OF_A_KIND else unseen, 4)
        expected += popcount(fours) * threat.five * popcount(unseen) / 4
    return expected


@primitive
def hold(rules: RuleSet, threat: Threat, play: int) -> int:
    """From 0 to `UNIT`, which means that nothing can beat this play."""
    if shape_of(play) < FOUR:
        return group_hold(rules, threat, play)
    if shape_of(play) == FOUR:
        fours = _expected_fours(rules, threat, strength_of(play))
        return _hold(fours + _expected_bombs(rules, threat, play))
    if threat.five == 0 or not can_answer(rules, threat.unseen, play):
        return UNIT
    return _hold(_expected_fives(rules, threat, strength_of(play)) + 0.01)


@primitive
def height(play: int) -> int:
    """A play's strength within its shape, from 1 to `UNIT`; 0 for a pass."""
    shape, strength = shape_of(play), strength_of(play)
    if shape == TRIPLE:
        return strength * 5 + 4
    if shape == FOUR:
        return strength + 1 if strength < BARE_FOUR else 52 + strength - BARE_FOUR
    if shape != FIVE:
        return (strength + 1) * UNIT // 52 if play else 0
    if strength < FULL_HOUSE:
        return 1 + (strength // 2 if strength < FLUSH else 22 + (strength - FLUSH) * 2 // 5)
    if strength < FOUR_OF_A_KIND:
        return 45 + strength - FULL_HOUSE
    return min(59 + (strength - FOUR_OF_A_KIND) // 3, UNIT)
