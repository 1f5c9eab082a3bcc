"""The five-card hands that each seat means to play. The rest of its cards it plays by rank."""

from typing import Annotated

from pusoydos.sim.kernel.bits import TWOS
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import PASS, cards_of, is_bomb
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.splits import MAX_FIVES, Splits, list_splits, plays_in
from pusoydos.sim.kernel.state import MAX_SEATS, State
from pusoydos.sim.kernel.structs import Ints, layout

_PLANNED_FIVES = 3
Plan = tuple[int, int, int]
"""Five-card hands, strongest first, and 0 for each that the plan lacks."""


class Plans:
    fives: Annotated[Ints, MAX_SEATS * _PLANNED_FIVES]
    """Each seat's `Plan` in turn."""
    hasty: int
    """A bit for each seat that plays as a beginner does: whenever it can, whatever that breaks."""


PLANS = layout(Plans)


@inlined
def _plan_of(splits: Splits, split: int) -> Plan:
    one, two = splits.fives[splits.first[split]], splits.fives[splits.second[split]]
    high, low, three = max(one, two), min(one, two), splits.fives[splits.third[split]]
    return max(high, three), max(low, min(high, three)), min(low, three)


@primitive
def best_plan(rules: RuleSet, hand: int, splits: Splits) -> Plan:
    list_splits(rules, hand, splits, MAX_FIVES, True)
    best, best_cost = 0, 1 << 62
    for split in range(splits.count):
        # Fewer plays first, where a two or a bomb is no burden; then the higher cards left over.
        burden = plays_in(rules, splits, split, hand & ~TWOS)
        if rules.bombs:
            burden -= is_bomb(rules, _plan_of(splits, split)[0])
        cost = (burden << 52) - (hand ^ splits.aside[split])
        if cost < best_cost:
            best, best_cost = split, cost
    return _plan_of(splits, best)


@inlined
def adopt(plans: Plans, seat: int, plan: Plan) -> None:
    first = seat * _PLANNED_FIVES
    plans.fives[first], plans.fives[first + 1], plans.fives[first + 2] = plan


@inlined
def _if_whole(five: int, hand: int) -> int:
    return PASS if cards_of(five) & ~hand else five


@inlined
def plan_left(plans: Plans, seat: int, hand: int) -> Plan:
    """A seat's plan, without the fives that have been played or have lost a card."""
    first, fives = seat * _PLANNED_FIVES, plans.fives
    return (
        _if_whole(fives[first], hand),
        _if_whole(fives[first + 1], hand),
        _if_whole(fives[first + 2], hand),
    )


@primitive
def plan_for(rules: RuleSet, state: State, seat: int, plans: Plans, splits: Splits) -> None:
    adopt(plans, seat, best_plan(rules, state.hands[seat], splits))
