"""Uniformly random moves, without listing the moves.

Singles, pairs and triples are counted and picked as bit sets, a bit for each play. Five-card hands
are listed once a deal, when a seat first could play one, and thinned as its cards go.
"""

from typing import Annotated

from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.bits import DECK, FIRST_SUIT, highest, lowest, nth_card, popcount
from pusoydos.sim.kernel.chance import Rng, below
from pusoydos.sim.kernel.jit import inlined
from pusoydos.sim.kernel.plays import (
    FIVE,
    MAX_MOVES,
    PAIR,
    PASS,
    SINGLE,
    TRIPLE,
    beats,
    cards_of,
    list_fives,
    make_play,
    shape_of,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State, apply
from pusoydos.sim.kernel.structs import Ints, Structs, layout

_UNLISTED = -1


class Fives:
    count: int
    held: Annotated[Ints, MAX_MOVES]
    """One seat's five-card hands, some of which may have lost a card since."""
    legal: Annotated[Ints, MAX_MOVES]


FIVES = layout(Fives)


@inlined
def _nth_single(cards: int, index: int) -> int:
    card = nth_card(cards, index)
    return make_play(SINGLE, lowest(card), card)


@inlined
def _partners(hand: int, step: int) -> int:
    """The cards for which the hand also has that of `step` suits lower, wrapping in the rank."""
    wrapped = FIRST_SUIT * ((1 << step) - 1)
    return hand & (hand << step & ~wrapped | hand >> 4 - step & wrapped)


@inlined
def _pairs(hand: int, tops: int) -> tuple[int, int]:
    """The pairs whose higher card is among `tops`: those of neighbouring suits, and the others.

    Each pair's bit is its higher card, except that suit 0 stands for the pair of suits 0 and 3.
    """
    near = _partners(hand, 1) & (tops & ~FIRST_SUIT | tops >> 3 & FIRST_SUIT)
    return near, _partners(hand, 2) & tops & FIRST_SUIT * 0b1100


@inlined
def _nth_pair(near: int, far: int, index: int) -> int:
    is_near = index < popcount(near)
    card = nth_card(near if is_near else far, index if is_near else index - popcount(near))
    cards = card | (card << 3 if card & FIRST_SUIT else card >> 2 - is_near)
    return make_play(PAIR, highest(cards), cards)


@inlined
def _triples(hand: int) -> int:
    """A bit for each triple: the card whose two lower suits, wrapping in the rank, complete it."""
    return _partners(hand, 1) & _partners(hand, 2)


@inlined
def _nth_triple(triples: int, index: int) -> int:
    card = lowest(nth_card(triples, index))
    cards = (RANK_BITS ^ 1 << (card + 1 & 3)) << (card & ~3)
    return make_play(TRIPLE, card >> 2, cards)


@inlined
def _find_fives(rules: RuleSet, hand: int, to_beat: int, fives: Fives) -> int:
    """Put the fives that beat a play, or all on a lead, in `fives.legal`, and count them."""
    if fives.count == _UNLISTED:
        fives.count = list_fives(rules, hand, fives.held, 0)
    held = legal = 0
    for index in range(fives.count):
        # Writing each play and counting only those that stay is quicker than branching.
        play = fives.held[held] = fives.legal[legal] = fives.held[index]
        whole = cards_of(play) & ~hand == 0
        held += whole
        legal += whole & beats(play, to_beat)
    fives.count = held
    return legal


@inlined
def _lead(rules: RuleSet, hand: int, required: int, fives: Fives, rng: Rng) -> int:
    near, far = _pairs(hand, DECK)
    triples = _triples(hand)
    first_pair = popcount(hand)
    first_triple = first_pair + popcount(near) + popcount(far)
    first_five = first_triple + popcount(triples)
    count = first_five + _find_fives(rules, hand, PASS, fives)
    while True:
        index = below(rng, count)
        if index < first_pair:
            play = _nth_single(hand, index)
        elif index < first_triple:
            play = _nth_pair(near, far, index - first_pair)
        elif index < first_five:
            play = _nth_triple(triples, index - first_triple)
        else:
            play = int(fives.legal[index - first_five])
        if play & required == required:
            return play


@inlined
def _answer_single(hand: int, to_beat: int, rng: Rng) -> int:
    higher = hand & -2 * cards_of(to_beat)
    index = below(rng, popcount(higher) + 1)
    return _nth_single(higher, index - 1) if index else PASS


@inlined
def _answer_group(hand: int, to_beat: int, rng: Rng) -> int:
    above = -2 << highest(cards_of(to_beat))
    if shape_of(to_beat) == PAIR:
        near, far = _pairs(hand, above)
        index = below(rng, popcount(near) + popcount(far) + 1)
        return _nth_pair(near, far, index - 1) if index else PASS
    triples = _triples(hand & above)
    index = below(rng, popcount(triples) + 1)
    return _nth_triple(triples, index - 1) if index else PASS


@inlined
def _answer_five(rules: RuleSet, hand: int, to_beat: int, fives: Fives, rng: Rng) -> int:
    index = below(rng, _find_fives(rules, hand, to_beat, fives) + 1)
    return int(fives.legal[index - 1]) if index else PASS


@inlined
def play_at_random(rules: RuleSet, state: State, fives: Structs, rng: Rng) -> None:
    """Play the deal to its end. `fives` is working space, a record for each seat."""
    for seat in range(rules.players):
        fives[seat].count = _UNLISTED
    while not state.over:
        if not state.to_beat:
            hand = state.hands[state.turn]
            apply(rules, state, _lead(rules, hand, state.required, fives[state.turn], rng))
        # A loop for each shape asks which shape it is once a trick, and not once a move.
        if shape_of(state.to_beat) == SINGLE:
            while state.to_beat and not state.over:
                apply(rules, state, _answer_single(state.hands[state.turn], state.to_beat, rng))
        elif shape_of(state.to_beat) == FIVE:
            while state.to_beat and not state.over:
                hand = state.hands[state.turn]
                apply(
                    rules, state, _answer_five(rules, hand, state.to_beat, fives[state.turn], rng)
                )
        else:
            while state.to_beat and not state.over:
                apply(rules, state, _answer_group(state.hands[state.turn], state.to_beat, rng))
