"""A hand's prospects: its best split into plays, and how many of those should win a trick."""

from typing import Annotated

from pusoydos.sim.features.threats import UNIT, Threat, group_hold, hold
from pusoydos.sim.kernel.bits import highest, lowest, popcount, ranks_of, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import PAIR, SINGLE, TRIPLE, cards_of, list_fives, strength_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.structs import Bytes, Ints, layout

PLAN_FEATURES = 28
_MAX_FIVES = 128
_MAX_COVERS = 384
"""A very long suit makes more, but they differ only in their filler."""
_CARDS = 64
_ByShapeAndCard = Annotated[list[int], 3 * _CARDS]
_ByCover = Annotated[list[int], _MAX_COVERS]


class Outlook:
    """What is worked out once for a hand, and then serves for what any move leaves of it.

    A cover is a choice of up to two five-card hands. The cards outside it are grouped by rank.
    """

    holds: _ByShapeAndCard
    """For the single, pair and triple topped by each card of the hand."""
    costs: _ByShapeAndCard
    standing: Annotated[list[int], _CARDS]
    """The share of the unseen cards that are below each card of the hand."""
    cover_count: int
    covers: _ByCover
    cover_costs: _ByCover
    best_holds: _ByCover
    worst_holds: _ByCover


OUTLOOK = layout(Outlook)


@primitive
def _cost(hold_of_play: int) -> int:
    """A play takes a turn, but one that stands wins a lead."""
    return UNIT - hold_of_play * 3 // 2


@primitive
def _add_cover(outlook: Outlook, cards: int, cost: int, one_hold: int, other_hold: int) -> None:
    index = outlook.cover_count
    if index < _MAX_COVERS:
        outlook.covers[index], outlook.cover_costs[index] = cards, cost
        outlook.best_holds[index] = max(one_hold, other_hold)
        outlook.worst_holds[index] = min(one_hold, other_hold)
        outlook.cover_count += 1


@primitive
def survey(rules: RuleSet, threat: Threat, hand: int, outlook: Outlook, scratch: Ints) -> None:
    """Fill in the outlook for a hand. Overwrites the move buffer."""
    share = UNIT / max(popcount(threat.unseen), 1)
    cards = hand
    while cards:
        card = highest(cards)
        outlook.standing[card] = int(popcount(threat.unseen & (1 << card) - 1) * share)
        for shape in range(min(popcount(cards & whole_rank(card)), 3)):
            outlook.holds[shape * _CARDS + card] = group_hold(threat, shape, card)
            outlook.costs[shape * _CARDS + card] = _cost(outlook.holds[shape * _CARDS + card])
        outlook.costs[card] += (UNIT - outlook.standing[card]) // 2
        cards ^= 1 << card

    outlook.cover_count = 0
    _add_cover(outlook, 0, 0, 0, 0)
    fives = list_fives(rules, hand, scratch, 0)
    strength = held = -1
    for index in range(0, fives, fives // _MAX_FIVES + 1):
        if strength_of(scratch[index]) != strength:
            strength, held = strength_of(scratch[index]), hold(rules, threat, scratch[index])
        _add_cover(outlook, cards_of(scratch[index]), _cost(held), held, held)
    if popcount(hand) < 10:
        return
    for one in range(2, outlook.cover_count):
        for other in range(1, one):
            if not outlook.covers[one] & outlook.covers[other]:
                _add_cover(
                    outlook,
                    outlook.covers[one] | outlook.covers[other],
                    outlook.cover_costs[one] + outlook.cover_costs[other],
                    outlook.best_holds[one],
                    outlook.best_holds[other],
                )


@primitive
def _next_group(cards: int) -> int:
    """The cards of the lowest rank, or its lower pair if all four are there."""
    rank = whole_rank(lowest(cards))
    return rank & rank >> 2 if cards & rank == rank else cards & rank


@primitive
def _best_cover(outlook: Outlook, hand: int) -> tuple[int, int, int]:
    """The cheapest split's cover and its cost, and the fewest plays of any split."""
    best, least, fewest = 0, 1 << 30, 1 << 30
    for index in range(outlook.cover_count):
        cover = outlook.covers[index]
        if cover & ~hand:
            continue
        rest, cost = hand ^ cover, outlook.cover_costs[index]
        plays = popcount(cover) // 5 + popcount(ranks_of(rest)) + popcount(ranks_with(rest, 4))
        fewest = min(fewest, plays)
        while rest:
            group = _next_group(rest)
            cost += outlook.costs[(popcount(group) - 1) * _CARDS + highest(group)]
            rest ^= group
        if cost < least:
            best, least = index, cost
    return best, least, fewest


@primitive
def write_plan(outlook: Outlook, hand: int, row: Bytes, at: int) -> tuple[int, int]:
    """Describe part of the surveyed hand in a zeroed row. Returns its cost and fewest plays."""
    cover, cost, fewest = _best_cover(outlook, hand)
    fives = popcount(outlook.covers[cover]) // 5
    best_five, worst_five = outlook.best_holds[cover], outlook.worst_holds[cover]
    sure = (best_five == UNIT) + (fives == 2 and worst_five == UNIT)
    total_hold = best_five + (worst_five if fives == 2 else 0)
    singles = pairs = triples = weak = 0
    top_single = next_single = top_pair = next_pair = top_triple = 0
    low_singles, low_pair, low_triple, top_cards = at, at + 3, at + 4, at + 5

    rest = hand ^ outlook.covers[cover]
    while rest:
        group = _next_group(rest)
        shape, top = popcount(group) - 1, highest(group)
        held, weakness = outlook.holds[shape * _CARDS + top], UNIT + 16 - outlook.standing[top]
        sure += held == UNIT
        total_hold += held
        if shape == SINGLE:
            if singles < 3:
                row[low_singles + singles] = weakness
            singles += 1
            weak += weakness > UNIT // 2
            top_single, next_single = held, top_single
        elif shape == PAIR:
            row[low_pair] = max(row[low_pair], weakness)
            pairs += 1
            top_pair, next_pair = held, top_pair
        elif shape == TRIPLE:
            row[low_triple] = max(row[low_triple], weakness)
            triples += 1
            top_triple = held
        rest ^= group

    # Any play can be broken up for its high cards.
    rest, standing = hand, 0
    for index in range(popcount(hand)):
        top = highest(rest)
        if index < 3:
            row[top_cards + index] = outlook.holds[top]
        standing += outlook.standing[top]
        rest ^= 1 << top
    paired = ranks_with(hand, 2)
    pair_top = highest(hand & whole_rank(highest(paired))) if paired else 0
    beatable = singles + pairs + triples + fives - sure

    summary = (
        fewest * 16,
        max(min(cost // 4 + UNIT, 255), 0),
        singles * 16,
        pairs * 32,
        triples * UNIT,
        fives * UNIT,
        sure * 32,
        beatable * 16,
        (beatable <= 1) * UNIT,
        total_hold // 4,
        weak * 16,
        top_single,
        next_single,
        top_pair,
        next_pair,
        top_triple,
        best_five,
        worst_five,
        outlook.holds[PAIR * _CARDS + pair_top] if paired else 0,
        standing // max(popcount(hand), 1),
    )
    for index in range(len(summary)):
        row[top_cards + 3 + index] = summary[index]
    return cost, fewest
