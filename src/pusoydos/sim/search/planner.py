"""A quick, sensible way to play a deal on: split each hand into few plays, then spend them.

A seat's move depends on its own hand and on what everyone can see, never on another hand.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.answers import NEVER, can_answer
from pusoydos.sim.kernel.bits import DECK, highest, lowest, popcount, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.legality import Limits, allows, least, limits_on
from pusoydos.sim.kernel.plays import (
    FIVE,
    PASS,
    cards_of,
    group_play,
    shape_of,
    size_of,
    tops_from,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.splits import (
    MAX_FIVES,
    Splits,
    list_splits,
    lowest_group,
    plays_by_rank,
    plays_in,
)
from pusoydos.sim.kernel.state import MAX_SEATS, State, apply
from pusoydos.sim.kernel.structs import BySeat, layout

_TWOS = RANK_BITS << 48
_ENDGAME, _NEARLY_OUT = 4, 2
"""Twos are kept until the plan is down to so many plays, or a rival to so many cards."""
_BELOW_JACK = (1 << 4 * RANKS.index("J")) - 1


class Plans:
    weaker: BySeat
    stronger: BySeat
    """The five-card hands that each seat means to play, or 0. The rest it plays by rank."""
    hasty: int
    """A bit for each seat that plays as a beginner does: whenever it can, whatever that breaks."""


PLANS = layout(Plans)


@primitive
def plan(rules: RuleSet, hand: int, splits: Splits) -> tuple[int, int]:
    """The five-card hands, weaker first, of the best split of a hand. Each may be 0."""
    list_splits(rules, hand, splits, MAX_FIVES, True)
    best, best_cost = 0, 1 << 62
    for split in range(splits.count):
        # Fewer plays first, where a two is no burden; then the higher cards left over.
        cost = (plays_in(splits, split, hand & ~_TWOS) << 52) - (hand ^ splits.aside[split])
        if cost < best_cost:
            best, best_cost = split, cost
    one, other = splits.fives[splits.first[best]], splits.fives[splits.second[best]]
    return min(one, other), max(one, other)


@primitive
def _lowest_play(loose: int) -> int:
    return group_play(lowest_group(loose))


@primitive
def _lead(rules: RuleSet, state: State, loose: int, danger: int, hasty: int) -> int:
    """The lead from cards that belong to no five."""
    first = _lowest_play(loose)
    if state.required:
        return first
    groups = loose & ranks_with(loose, 2) * RANK_BITS
    if hasty:
        return _lowest_play(groups or loose)
    if plays_by_rank(loose) == 2:
        last = _lowest_play(loose & ~first)
        if not can_answer(rules, DECK & ~state.gone & ~loose, last):
            return last
    if danger == 1:
        return _lowest_play(groups) if groups else group_play(1 << highest(loose))
    return _lowest_play(groups & _BELOW_JACK or loose)


@inlined
def _answer(
    hand: int, loose: int, size: int, limits: Limits, steps: int, danger: int, hasty: int
) -> int:
    """The answer to one, two or three cards."""
    high_enough = tops_from(size - 1, least(limits, size - 1))
    if hasty:
        loose = hand
    tops = loose & ranks_with(loose, size) * RANK_BITS & high_enough
    if not hasty:
        if size == 1 and danger == 1:
            return group_play(1 << highest(hand)) if hand & high_enough else PASS
        unbroken = tops & ~(ranks_with(loose, size + 1) * RANK_BITS) & ~_TWOS
        keeps_twos = steps > (_ENDGAME if size == 1 else _ENDGAME - 1) and danger > _NEARLY_OUT
        tops = unbroken or tops & ~(_TWOS if keeps_twos else 0)
    if not tops:
        return PASS
    if size == 1:
        return group_play(tops & -tops)
    cards = loose & whole_rank(lowest(tops))
    while popcount(cards) > size:
        cards &= cards - 1
    return group_play(cards)


@inlined
def planned_move(rules: RuleSet, state: State, plans: Plans) -> int:
    """The move of the seat on turn."""
    seat, hand = state.turn, state.hands[state.turn]
    weaker, stronger = plans.weaker[seat], plans.stronger[seat]
    # A planned five that has been played, or has lost a card, is dropped.
    if cards_of(weaker) & ~hand:
        weaker = PASS
    if cards_of(stronger) & ~hand:
        weaker, stronger = PASS, weaker
    limits = limits_on(state)
    if least(limits, FIVE) != NEVER:
        if weaker and allows(limits, weaker):
            return weaker
        if stronger and allows(limits, stronger):
            return stronger
        if shape_of(state.to_beat) == FIVE:
            return PASS

    loose, hasty = hand & ~weaker & ~stronger, plans.hasty >> seat & 1
    danger = HAND_SIZE  # The fewest cards that a rival holds.
    for other in range(MAX_SEATS):
        if other != seat and state.hands[other]:
            danger = min(danger, popcount(state.hands[other]))
    if state.to_beat:
        steps = plays_by_rank(loose) + (weaker != PASS) + (stronger != PASS)
        return _answer(hand, loose, size_of(state.to_beat), limits, steps, danger, hasty)
    return _lead(rules, state, loose, danger, hasty)


@primitive
def play_to_plan(rules: RuleSet, state: State, plans: Plans) -> None:
    """Play the deal to its end."""
    while not state.over:
        apply(rules, state, planned_move(rules, state, plans))
