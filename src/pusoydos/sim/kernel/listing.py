"""Listing the plays in a set of cards.

Each function writes from `out[end]` on, and returns the new end.
"""

from math import comb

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
    FOUR,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    SINGLE,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPLE,
    flush_strength,
    four_play,
    make_play,
)
from pusoydos.sim.kernel.ruleset import MAX_RUNS, MOST_CARDS, RuleSet
from pusoydos.sim.kernel.structs import Ints


def most_moves(cards: int) -> int:
    """A number of moves that no hand of up to 20 cards exceeds, under any rules.

    Each kind of play is bounded as though the hand were chosen for that kind alone.
    """
    # A rank of n cards has at most 3n/2 pairs, n triples and n/4 fours.
    pairs, triples, fours = 3 * cards // 2, cards, cards // 4
    # Moving a card from a shorter suit to a longer one never loses a flush.
    suited = comb(min(cards, 13), 5) + comb(max(cards - 13, 0), 5)
    # Deal the ranks 3 to 2 in turn into five piles: a run takes one card from each. So do A2345
    # and 23456, with the piles A or 6, 2, 3, 4 and 5. Even piles give the most choices.
    straights = 2 * (cards // 5) ** (5 - cards % 5) * (cards // 5 + 1) ** (cards % 5)
    fives: int = suited + straights + triples * pairs + fours * cards
    return 1 + cards + pairs + triples + comb(pairs, 2) + fours + fives


MAX_MOVES = most_moves(MOST_CARDS)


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
def _list_pairs(hand: int, begun: int, out: Ints, end: int) -> int:
    """The pairs: alone, or each completing a play that has been begun."""
    tops = hand ^ lowest_of_each_rank(hand)
    while tops:
        top = tops & -tops
        partners = hand & whole_rank(lowest(top)) & top - 1
        while partners:
            out[end] = (begun or make_play(PAIR, lowest(top), 0)) | top | partners & -partners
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
def _list_fours(hand: int, out: Ints, end: int) -> int:
    """Each pair with each pair of a lower rank, and the fours of a kind."""
    ranks = ranks_with(hand, 2)
    while ranks:
        first, start = lowest(ranks), end
        own, lower = hand & whole_rank(first), hand & (1 << first) - 1
        pair = own
        while pair:
            if popcount(pair) == 2:
                end = _list_pairs(lower, pair, out, end)
            pair = pair - 1 & own
        if popcount(own) == 4:
            out[end] = own
            end += 1
        for index in range(start, end):
            out[index] = four_play(out[index])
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
    if shape == FOUR:
        return _list_fours(hand, out, end)
    return list_fives(rules, hand, out, end)
