"""Listing the plays in a set of cards.

Each function writes from `out[end]` on, and returns the new end.
"""

import numpy as np

from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.bits import (
    FIRST_SUIT,
    highest,
    lowest,
    lowest_of_each_rank,
    nth_card,
    pick,
    popcount,
    ranks_of,
    ranks_with,
    whole_rank,
)
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    FIVE,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    SINGLE,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPLE,
    flush_strength,
    make_play,
)
from pusoydos.sim.kernel.ruleset import MAX_RUNS, RuleSet
from pusoydos.sim.kernel.structs import Ints

MAX_MOVES = 1365
"""No hand of 13 has more moves: there are only so many ways to choose cards from it."""


def move_buffer() -> Ints:
    """Room for every move of a hand."""
    return np.empty(MAX_MOVES, np.int64)


@primitive
def _list_singles(hand: int, out: Ints, end: int) -> int:
    while hand:
        out[end] = make_play(SINGLE, lowest(hand), hand & -hand)
        end += 1
        hand &= hand - 1
    return end


@primitive
def _list_pairs(hand: int, full_house: int, out: Ints, end: int) -> int:
    """The pairs: alone, or each completing a full house that has only its triple so far."""
    tops = hand ^ lowest_of_each_rank(hand)
    while tops:
        top = tops & -tops
        partners = hand & whole_rank(lowest(top)) & top - 1
        while partners:
            out[end] = (full_house or make_play(PAIR, lowest(top), 0)) | top | partners & -partners
            end += 1
            partners &= partners - 1
        tops ^= top
    return end


@primitive
def _list_triples(hand: int, out: Ints, end: int) -> int:
    ranks = ranks_with(hand, 3)
    while ranks:
        first = lowest(ranks)
        for suit in range(3, -1, -1):
            triple = (RANK_BITS ^ 1 << suit) << first
            if hand & triple == triple:
                out[end] = make_play(TRIPLE, first >> 2, triple)
                end += 1
        ranks &= ranks - 1
    return end


@primitive
def _list_run(rules: RuleSet, run: int, hand: int, out: Ints, end: int) -> int:
    """The straights and straight flushes of one run, all of whose ranks the hand has."""
    held = hand & rules.runs[run] * RANK_BITS
    cards = firsts = lowest_of_each_rank(held)
    not_lasts = held >> 1 & FIRST_SUIT * 7 | held >> 2 & FIRST_SUIT * 3 | held >> 3 & FIRST_SUIT
    while True:
        suit = lowest(cards >> 4 * rules.run_tops[run])
        kind = STRAIGHT_FLUSH if cards == rules.runs[run] << suit else STRAIGHT
        out[end] = make_play(FIVE, kind + run * 4 + suit, cards)
        end += 1
        if not cards & not_lasts:
            return end
        # As on an odometer: the lowest rank that can moves on a card, and those below start again.
        moving = lowest(cards & not_lasts)
        above = -2 << moving
        cards = cards & above | nth_card(held & above, 0) | firsts & (1 << (moving & ~3)) - 1


@primitive
def _runs_among(rules: RuleSet, ranks: int) -> int:
    """A bit for each run all of whose ranks are among these."""
    runs = 0
    for run in range(MAX_RUNS):
        runs |= (ranks & rules.runs[run] == rules.runs[run]) << run
    return runs & (1 << rules.run_count) - 1


@primitive
def _list_flushes(rules: RuleSet, suited: int, out: Ints, end: int) -> int:
    """The plain flushes among five or more cards of one suit."""
    choice, has_run = 0b11111, _runs_among(rules, ranks_of(suited))
    while choice < 1 << popcount(suited):
        cards = pick(choice, suited)
        if not (has_run and _runs_among(rules, ranks_of(cards))):
            out[end] = make_play(FIVE, flush_strength(rules, highest(cards)), cards)
            end += 1
        # Gosper's step to the next number with five bits set.
        carried = choice + (choice & -choice)
        choice = carried | (choice ^ carried) >> lowest(choice) + 2
    return end


@primitive
def _list_full_houses(hand: int, out: Ints, end: int) -> int:
    """The full houses and fours of a kind."""
    ranks = ranks_with(hand, 3)
    while ranks:
        first = lowest(ranks)
        rank, others = first >> 2, hand & ~whole_rank(first)
        spares = whole_rank(first) & ~hand or whole_rank(first)
        while spares:
            triple = whole_rank(first) ^ spares & -spares
            end = _list_pairs(others, make_play(FIVE, FULL_HOUSE + rank, triple), out, end)
            spares &= spares - 1
        if hand ^ others == whole_rank(first):
            while others:
                cards = whole_rank(first) | others & -others
                out[end] = make_play(FIVE, FOUR_OF_A_KIND + rank, cards)
                end += 1
                others &= others - 1
        ranks &= ranks - 1
    return end


@primitive
def list_fives(rules: RuleSet, hand: int, out: Ints, end: int) -> int:
    """The five-card hands, in no order."""
    if popcount(hand) < 5:
        return end
    runs = _runs_among(rules, ranks_of(hand))
    while runs:
        end = _list_run(rules, lowest(runs), hand, out, end)
        runs &= runs - 1
    suits = 0
    for suit in range(4):
        suits |= (popcount(hand & FIRST_SUIT << suit) >= 5) << suit
    while suits:
        end = _list_flushes(rules, hand & FIRST_SUIT << lowest(suits), out, end)
        suits &= suits - 1
    return _list_full_houses(hand, out, end)


@primitive
def list_shape(rules: RuleSet, shape: int, hand: int, out: Ints, end: int) -> int:
    if shape == SINGLE:
        return _list_singles(hand, out, end)
    if shape == PAIR:
        return _list_pairs(hand, 0, out, end)
    if shape == TRIPLE:
        return _list_triples(hand, out, end)
    return list_fives(rules, hand, out, end)
