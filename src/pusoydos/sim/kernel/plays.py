"""The plays in a set of cards.

A move is one integer, and a pass is 0. Plays sort as `Rules.plays` lists them.

    bit   62 61 | 60 ... 52 | 51 ... 0
          shape | strength  |  cards
"""

import numpy as np

from pusoydos.rules.cards import RANKS
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.ranking import FIVE_CARD_KINDS, KIND_SPAN, RANK_BITS
from pusoydos.sim.kernel.bits import (
    DECK,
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
from pusoydos.sim.kernel.ruleset import MAX_RUNS, RuleSet
from pusoydos.sim.kernel.structs import Ints

PASS = 0
SINGLE, PAIR, TRIPLE, FIVE = range(4)
STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH = (
    index * KIND_SPAN for index in range(len(FIVE_CARD_KINDS))
)
"""The least strength of each kind of five-card hand."""
MAX_MOVES = 1365
"""No hand of 13 has more moves: there are only so many ways to choose cards from it."""

_STRENGTH_SHIFT, _SHAPE_SHIFT = 52, 61
_RANK_COUNT = len(RANKS)


def move_buffer() -> Ints:
    """Room for every move of a hand."""
    return np.empty(MAX_MOVES, np.int64)


def encode(move: Move | None) -> int:
    if not isinstance(move, Play):
        return PASS
    shape = min(len(move.cards) - 1, FIVE)
    return shape << _SHAPE_SHIFT | move.strength << _STRENGTH_SHIFT | move.mask


@primitive
def make_play(shape: int, strength: int, cards: int) -> int:
    return shape << _SHAPE_SHIFT | strength << _STRENGTH_SHIFT | cards


@primitive
def cards_of(move: int) -> int:
    return move & DECK


@primitive
def size_of(move: int) -> int:
    return popcount(move & DECK)


@primitive
def shape_of(play: int) -> int:
    return play >> _SHAPE_SHIFT


@primitive
def strength_of(play: int) -> int:
    return play >> _STRENGTH_SHIFT & (1 << _SHAPE_SHIFT - _STRENGTH_SHIFT) - 1


@primitive
def beats(play: int, other: int) -> bool:
    """Whether a play is stronger than another of its own size."""
    return play > other | DECK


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
def _flush_strength(rules: RuleSet, top: int) -> int:
    return FLUSH + ((top & 3) * _RANK_COUNT + (top >> 2) if rules.flushes_by_suit else top)


@primitive
def _list_flushes(rules: RuleSet, suited: int, out: Ints, end: int) -> int:
    """The plain flushes among five or more cards of one suit."""
    choice, has_run = 0b11111, _runs_among(rules, ranks_of(suited))
    while choice < 1 << popcount(suited):
        cards = pick(choice, suited)
        if not (has_run and _runs_among(rules, ranks_of(cards))):
            out[end] = make_play(FIVE, _flush_strength(rules, highest(cards)), cards)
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
    """Write the five-card hands, in no order, from `out[end]` on. Returns their end."""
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
def _list_shape(rules: RuleSet, shape: int, hand: int, out: Ints, end: int) -> int:
    if shape == SINGLE:
        return _list_singles(hand, out, end)
    if shape == PAIR:
        return _list_pairs(hand, 0, out, end)
    if shape == TRIPLE:
        return _list_triples(hand, out, end)
    return list_fives(rules, hand, out, end)


@primitive
def list_plays(rules: RuleSet, hand: int, out: Ints) -> int:
    """Write a hand's plays, fewest cards first, and count them. Fives are in no order."""
    count = 0
    for shape in range(FIVE + 1):
        count = _list_shape(rules, shape, hand, out, count)
    return count


@primitive
def list_answers(rules: RuleSet, hand: int, to_beat: int, out: Ints) -> int:
    """Write the hand's plays that beat a play, and count them."""
    count = 0
    for index in range(_list_shape(rules, shape_of(to_beat), hand, out, count)):
        out[count] = out[index]
        count += beats(out[index], to_beat)
    return count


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
            best = max(best, _flush_strength(rules, highest(cards & FIRST_SUIT << suit)))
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
    return _best_five(rules, cards)


@primitive
def can_beat(rules: RuleSet, cards: int, play: int) -> bool:
    """Whether any play among these cards, however many they are, beats this one."""
    return best_strength(rules, cards, shape_of(play)) > strength_of(play)
