"""A hand's prospects: its best split into plays, and how many of those should win a trick."""

from typing import Annotated

import numpy as np

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.sim.features.threats import UNIT, Threat, group_hold, hold
from pusoydos.sim.kernel.bits import highest, popcount, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import PAIR, SINGLE, TRIPLE, group_strength, make_play, strength_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.splits import Splits, list_splits, lowest_group, plays_in
from pusoydos.sim.kernel.structs import Bytes, layout

PLAN_FEATURES = 28
_MAX_FIVES = 128
_MAX_SPLITS = 384
"""For up to 13 cards. A very long suit makes more, but they differ only in their filler."""
_CARDS = 64
_BYTES = 7
_ByShapeAndCard = Annotated[list[int], 3 * _CARDS]
_ByFive = Annotated[list[int], _MAX_FIVES + 1]


class Outlook:
    """What is worked out once for a hand, and then serves for what any move leaves of it."""

    splits: Splits
    holds: _ByShapeAndCard
    """For the single, pair and triple topped by each card of the hand."""
    costs: _ByShapeAndCard
    costs_by_byte: Annotated[list[int], _BYTES * 256]
    """For each two ranks, the cost of playing by rank any of the hand's cards of those ranks."""
    standing: Annotated[list[int], _CARDS]
    """The share of the unseen cards that are below each card of the hand."""
    five_holds: _ByFive
    five_costs: _ByFive
    """For each of `splits.fives`; always 0 for the first, which stands for none."""


OUTLOOK = layout(Outlook)


def new_outlook() -> Outlook:
    outlook: Outlook = np.zeros(1, OUTLOOK)[0]
    return outlook


@primitive
def _cost(hold_of_play: int) -> int:
    """A play takes a turn, but one that stands wins a lead."""
    return UNIT - hold_of_play * 3 // 2


@inlined
def _price_by_rank(rules: RuleSet, hand: int, outlook: Outlook) -> None:
    for byte in range(_BYTES):
        held, first = hand >> 8 * byte & 255, byte * 256
        part = held & -held
        while part:  # Each part of what is held, after the parts of that part.
            group = lowest_group(rules, part)
            cost = outlook.costs[(popcount(group) - 1) * _CARDS + 8 * byte + highest(group)]
            outlook.costs_by_byte[first | part] = cost + outlook.costs_by_byte[first | part ^ group]
            part = part - held & held


@primitive
def survey(rules: RuleSet, threat: Threat, hand: int, outlook: Outlook) -> None:
    """Fill in the outlook for a hand."""
    share = UNIT / max(popcount(threat.unseen), 1)
    cards = hand
    while cards:
        card = highest(cards)
        outlook.standing[card] = int(popcount(threat.unseen & (1 << card) - 1) * share)
        for shape in range(min(popcount(cards & whole_rank(card)), 3)):
            group = make_play(shape, group_strength(shape, card), 1 << card)
            outlook.holds[shape * _CARDS + card] = group_hold(rules, threat, group)
            outlook.costs[shape * _CARDS + card] = _cost(outlook.holds[shape * _CARDS + card])
        outlook.costs[card] += (UNIT - outlook.standing[card]) // 2
        cards ^= 1 << card
    _price_by_rank(rules, hand, outlook)

    splits = outlook.splits
    list_splits(rules, hand, splits, _MAX_FIVES, True)
    if popcount(hand) <= HAND_SIZE:
        splits.count = min(splits.count, _MAX_SPLITS)
    strength = held = -1
    for index in range(1, splits.five_count + 1):
        five = splits.fives[index]
        if strength_of(five) != strength:
            strength, held = strength_of(five), hold(rules, threat, five)
        outlook.five_holds[index], outlook.five_costs[index] = held, _cost(held)


@inlined
def _cheapest_split(rules: RuleSet, outlook: Outlook, hand: int) -> tuple[int, int, int]:
    """The split and its cost; and the fewest plays of any, which the same pass finds cheaply."""
    splits, best, least, fewest = outlook.splits, 0, 1 << 30, 1 << 30
    for split in range(splits.count):
        if splits.aside[split] & ~hand:
            continue
        fewest = min(fewest, plays_in(rules, splits, split, hand))
        rest = hand ^ splits.aside[split]
        cost = outlook.five_costs[splits.first[split]] + outlook.five_costs[splits.second[split]]
        cost += outlook.five_costs[splits.third[split]]
        for byte in range(_BYTES):
            cost += outlook.costs_by_byte[byte * 256 + (rest >> 8 * byte & 255)]
        if cost < least:
            best, least = split, cost
    return best, least, fewest


@primitive
def write_plan(rules: RuleSet, outlook: Outlook, hand: int, row: Bytes, at: int) -> tuple[int, int]:
    """Describe part of the surveyed hand in a zeroed row. Returns its cost and fewest plays."""
    splits = outlook.splits
    split, cost, fewest = _cheapest_split(rules, outlook, hand)
    fives = popcount(splits.aside[split]) // 5
    one, two = outlook.five_holds[splits.first[split]], outlook.five_holds[splits.second[split]]
    three = outlook.five_holds[splits.third[split]]
    best_five = max(one, two, three)
    worst_five = min(one, two if fives >= 2 else one, three if fives == 3 else one)
    sure, total_hold = (one == UNIT) + (two == UNIT) + (three == UNIT), one + two + three
    singles = pairs = triples = weak = 0
    top_single = next_single = top_pair = next_pair = top_triple = 0
    low_singles, low_pair, low_triple, top_cards = at, at + 3, at + 4, at + 5

    rest = hand ^ splits.aside[split]
    while rest:
        group = lowest_group(rules, rest)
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
