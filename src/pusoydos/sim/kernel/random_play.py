"""Uniformly random legal moves, without listing the moves.

Singles, pairs and triples are counted and picked as bit sets. Five-card hands are listed once a
deal, when a seat first could play one, and thinned as its cards go.
"""

from typing import Annotated

from pusoydos.sim.kernel.answers import NEVER
from pusoydos.sim.kernel.chance import Rng, below
from pusoydos.sim.kernel.groups import count_groups, nth_group
from pusoydos.sim.kernel.jit import inlined
from pusoydos.sim.kernel.legality import has_required, least, limits_on
from pusoydos.sim.kernel.listing import MAX_MOVES, list_fives
from pusoydos.sim.kernel.plays import (
    FIVE,
    PAIR,
    PASS,
    SINGLE,
    TRIPLE,
    cards_of,
    shape_of,
    strength_of,
    tops_from,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State, apply
from pusoydos.sim.kernel.structs import Ints, Structs, layout

UNLISTED = -1


class Fives:
    count: int
    held: Annotated[Ints, MAX_MOVES]
    """One seat's five-card hands, some of which may have lost a card since."""
    strong: Annotated[Ints, MAX_MOVES]


FIVES = layout(Fives)


@inlined
def _find_fives(rules: RuleSet, hand: int, strength: int, fives: Fives) -> int:
    """Put the hand's fives of at least this strength in `fives.strong`, and count them."""
    if strength == NEVER:
        return 0
    if fives.count == UNLISTED:
        fives.count = list_fives(rules, hand, fives.held, 0)
    held = strong = 0
    for index in range(fives.count):
        # Writing each play and counting only those that stay is quicker than branching.
        play = fives.held[held] = fives.strong[strong] = fives.held[index]
        whole = cards_of(play) & ~hand == 0
        held += whole
        strong += whole & (strength_of(play) >= strength)
    fives.count = held
    return strong


@inlined
def random_move(rules: RuleSet, state: State, fives: Fives, rng: Rng) -> int:
    hand, limits = state.hands[state.turn], limits_on(state)
    singles = tops_from(SINGLE, least(limits, SINGLE))
    pairs = tops_from(PAIR, least(limits, PAIR))
    triples = tops_from(TRIPLE, least(limits, TRIPLE))
    first_pair = count_groups(hand, SINGLE, singles)
    first_triple = first_pair + count_groups(hand, PAIR, pairs)
    first_five = first_triple + count_groups(hand, TRIPLE, triples)
    count = first_five + _find_fives(rules, hand, least(limits, FIVE), fives)
    while True:
        index = below(rng, count + limits.may_pass) - limits.may_pass
        if index < 0:
            return PASS
        if singles and index < first_pair:
            play = nth_group(hand, SINGLE, singles, index)
        elif pairs and index < first_triple:
            play = nth_group(hand, PAIR, pairs, index - first_pair)
        elif triples and index < first_five:
            play = nth_group(hand, TRIPLE, triples, index - first_triple)
        else:
            play = int(fives.strong[index - first_five])
        if has_required(limits, play):
            return play


@inlined
def _answer_all(rules: RuleSet, state: State, shape: int, fives: Structs, rng: Rng) -> None:
    while state.to_beat and shape_of(state.to_beat) == shape and not state.over:
        apply(rules, state, random_move(rules, state, fives[state.turn], rng))


@inlined
def play_at_random(rules: RuleSet, state: State, fives: Structs, rng: Rng) -> None:
    """Play the deal to its end. `fives` is working space, a struct for each seat."""
    for seat in range(rules.players):
        fives[seat].count = UNLISTED
    while not state.over:
        if not state.to_beat:
            apply(rules, state, random_move(rules, state, fives[state.turn], rng))
        # With a loop for each shape, the compiler drops from each the work for the other shapes.
        _answer_all(rules, state, SINGLE, fives, rng)
        _answer_all(rules, state, PAIR, fives, rng)
        _answer_all(rules, state, FIVE, fives, rng)
        _answer_all(rules, state, TRIPLE, fives, rng)
