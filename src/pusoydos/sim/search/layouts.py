"""Every way in which the cards that the seat on turn has not seen can lie, by number."""

from pusoydos.sim.kernel.bits import popcount
from pusoydos.sim.kernel.hidden import hidden_count, next_to_draw, unseen_pool
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State

FEW_LAYOUTS = 560
"""So many can all be tried. It is the most for eight cards among three hands."""
_COUNTLESS = 1 << 24
_STRIDE = 1_000_003
"""A prime, so that its multiples visit every layout, and neighbours differ in many cards."""


@primitive
def _ways(cards: int, chosen: int) -> int:
    ways = 1
    for taken in range(chosen):
        ways = ways * (cards - taken) // (taken + 1)
    return ways


@primitive
def _nth_subset(cards: int, size: int, index: int) -> int:
    subset = 0
    while size:
        with_lowest = _ways(popcount(cards) - 1, size - 1)
        if index < with_lowest:
            subset, size = subset | cards & -cards, size - 1
        else:
            index -= with_lowest
        cards &= cards - 1
    return subset


@primitive
def count_layouts(rules: RuleSet, state: State) -> int:
    """How many there are, or some number of millions if there are more."""
    pool, layouts, drawn = unseen_pool(state, state.turn), 1, 0
    waiting = state.holding & ~(1 << state.turn)
    while waiting:
        seat = next_to_draw(rules, state, waiting)
        ways = _ways(popcount(pool & ~state.barred[seat]) - drawn, hidden_count(state, seat))
        layouts = min(layouts * min(ways, _COUNTLESS), _COUNTLESS)
        drawn += hidden_count(state, seat)
        waiting ^= 1 << seat
    return layouts


@primitive
def lay_out(rules: RuleSet, state: State, number: int) -> None:
    """Give the other seats the hands of one layout, counting from 0."""
    pool, index = unseen_pool(state, state.turn), number * _STRIDE
    waiting = state.holding & ~(1 << state.turn)
    while waiting:
        seat = next_to_draw(rules, state, waiting)
        cards, size = pool & ~state.barred[seat], hidden_count(state, seat)
        ways = _ways(popcount(cards), size)
        drawn = _nth_subset(cards, size, index % ways)
        state.hands[seat] = state.shown[seat] & ~state.gone | drawn
        pool, index, waiting = pool ^ drawn, index // ways, waiting ^ 1 << seat
