"""Uniformly random legal moves, without listing the moves.

Singles, pairs and triples are counted and picked as bit sets. Five-card hands are listed once a
deal, when a seat first could play one, and thinned as its cards go. Only four-card plays are
listed on each turn that allows them.
"""

from typing import Annotated

from pusoydos.sim.kernel.answers import NEVER
from pusoydos.sim.kernel.bits import top_card
from pusoydos.sim.kernel.chance import Rng, below
from pusoydos.sim.kernel.groups import count_groups, nth_group
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.legality import (
    Limits,
    has_plain_answers,
    has_required,
    lead_limits,
    least,
    limits_on,
    list_allowed,
    plain_limits,
)
from pusoydos.sim.kernel.listing import MAX_MOVES, list_fives
from pusoydos.sim.kernel.plays import (
    FIVE,
    FOUR,
    PAIR,
    PASS,
    SINGLE,
    TRIPLE,
    cards_of,
    make_play,
    shape_of,
    tops_from,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State, apply, apply_plainly
from pusoydos.sim.kernel.structs import Ints, Structs, layout

UNLISTED = -1


class Fives:
    count: int
    held: Annotated[Ints, MAX_MOVES]
    """One seat's five-card hands, some of which may have lost a card since."""
    strong: Annotated[Ints, MAX_MOVES]
    """Those that this turn allows, and then its four-card plays."""


FIVES = layout(Fives)


@inlined
def _find_fives(rules: RuleSet, hand: int, strength: int, fives: Fives) -> int:
    """Put the hand's fives of at least this strength in `fives.strong`, and count them."""
    if strength == NEVER:
        return 0
    if fives.count == UNLISTED:
        fives.count = list_fives(rules, hand, fives.held, 0)
    held, strong, weakest = 0, 0, make_play(FIVE, strength, 0)
    for index in range(fives.count):
        # Writing each play and counting only those that stay is quicker than branching.
        play = fives.held[held] = fives.strong[strong] = fives.held[index]
        whole = cards_of(play) & ~hand == 0
        held += whole
        strong += whole & (play >= weakest)
    fives.count = held
    return strong


@inlined
def random_move(rules: RuleSet, hand: int, limits: Limits, fives: Fives, rng: Rng) -> int:
    singles = tops_from(SINGLE, least(limits, SINGLE))
    pairs = tops_from(PAIR, least(limits, PAIR))
    triples = tops_from(TRIPLE, least(limits, TRIPLE))
    first_pair = count_groups(hand, SINGLE, singles)
    first_triple = first_pair + count_groups(hand, PAIR, pairs)
    first_five = first_triple + count_groups(hand, TRIPLE, triples)
    listed = _find_fives(rules, hand, least(limits, FIVE), fives)
    if least(limits, FOUR) != NEVER:
        listed = list_allowed(rules, limits, FOUR, hand, fives.strong, listed)
    count = first_five + listed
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
def plain_answer(
    rules: RuleSet, hand: int, to_beat: int, shape: int, fives: Fives, rng: Rng
) -> int:
    """The `random_move` under the `plain_limits` of a play of this shape, by a shorter way."""
    if shape == FIVE:
        return random_move(rules, hand, plain_limits(to_beat, shape), fives, rng)
    top = cards_of(to_beat) if shape == SINGLE else top_card(cards_of(to_beat))
    index = below(rng, count_groups(hand, shape, -2 * top) + 1)
    return nth_group(hand, shape, -2 * top, index - 1) if index else PASS


@inlined
def _answer_all(rules: RuleSet, state: State, shape: int, fives: Structs, rng: Rng) -> None:
    while state.to_beat and not state.over:
        hand, own = state.hands[state.turn], fives[state.turn]
        apply_plainly(rules, state, plain_answer(rules, hand, state.to_beat, shape, own, rng))


@primitive
def _make_any_move(rules: RuleSet, state: State, fives: Structs, rng: Rng) -> None:
    hand, limits = state.hands[state.turn], limits_on(rules, state)
    apply(rules, state, random_move(rules, hand, limits, fives[state.turn], rng))


@inlined
def play_at_random(rules: RuleSet, state: State, fives: Structs, rng: Rng) -> None:
    """Play the deal to its end. `fives` is working space, a struct for each seat."""
    for seat in range(rules.players):
        fives[seat].count = UNLISTED
    is_plain = has_plain_answers(rules)
    while not state.over:
        if is_plain and state.to_beat == PASS and not state.giving:
            hand, limits = state.hands[state.turn], lead_limits(rules, state.required)
            apply_plainly(rules, state, random_move(rules, hand, limits, fives[state.turn], rng))
        else:
            _make_any_move(rules, state, fives, rng)
        if not is_plain:
            continue
        # With a loop for each shape, the compiler drops from each the work for the others.
        shape = shape_of(state.to_beat)
        if shape == SINGLE:
            _answer_all(rules, state, SINGLE, fives, rng)
        elif shape == PAIR:
            _answer_all(rules, state, PAIR, fives, rng)
        elif shape == FIVE:
            _answer_all(rules, state, FIVE, fives, rng)
        elif shape == TRIPLE:
            _answer_all(rules, state, TRIPLE, fives, rng)
