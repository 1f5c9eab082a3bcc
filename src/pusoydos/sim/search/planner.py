"""A quick, sensible way to play a deal on: split each hand into few plays, then spend them.

A seat's move depends on its own hand and on what everyone can see, never on another hand.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.bits import DECK, highest, lowest, pick, popcount, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    FIVE,
    PASS,
    TRIPLE,
    beats,
    can_beat,
    cards_of,
    list_fives,
    make_play,
    shape_of,
    size_of,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.splits import fewest_without_fives
from pusoydos.sim.kernel.state import MAX_SEATS, State, apply
from pusoydos.sim.kernel.structs import BySeat, Ints, layout

_TWOS = RANK_BITS << 48
MAX_FIVES = 64
"""Five-card hands tried for a plan. A long suit holds hundreds that differ only in filler."""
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
def _cost(fives: int, rest: int) -> int:
    """Fewer plays first, where a two is no burden; then the higher cards left over."""
    return (fives + fewest_without_fives(rest & ~_TWOS) << 52) - rest


@primitive
def plan(rules: RuleSet, hand: int, scratch: Ints) -> tuple[int, int]:
    """The five-card hands, weaker first, of the best split of a hand. Each may be 0."""
    count = list_fives(rules, hand, scratch, 0)
    step = count // MAX_FIVES + 1
    least, one, other = _cost(0, hand), PASS, PASS
    for first in range(0, count, step):
        rest = hand & ~scratch[first]
        if _cost(1, rest) < least:
            least, one, other = _cost(1, rest), scratch[first], PASS
        for second in range(0, first, step):
            if not cards_of(scratch[second]) & ~rest and _cost(2, rest & ~scratch[second]) < least:
                least, one, other = (
                    _cost(2, rest & ~scratch[second]),
                    scratch[first],
                    scratch[second],
                )
    return min(one, other), max(one, other)


@primitive
def _group(cards: int) -> int:
    """One to three cards of a rank, as a play."""
    shape, top = popcount(cards) - 1, highest(cards)
    return make_play(shape, top >> 2 if shape == TRIPLE else top, cards)


@primitive
def _lowest_group(loose: int) -> int:
    cards = loose & whole_rank(lowest(loose))
    return _group(pick(0b11, cards) if popcount(cards) == 4 else cards)


@primitive
def _lead(rules: RuleSet, state: State, loose: int, danger: int, hasty: int) -> int:
    """The lead from cards that belong to no five."""
    first = _lowest_group(loose)
    if state.required:
        return first
    groups = loose & ranks_with(loose, 2) * RANK_BITS
    if hasty:
        return _lowest_group(groups or loose)
    if fewest_without_fives(loose) == 2:
        last = _lowest_group(loose & ~first)
        if not can_beat(rules, DECK & ~state.gone & ~loose, last):
            return last
    if danger == 1:
        return _lowest_group(groups) if groups else _group(1 << highest(loose))
    return _lowest_group(groups & _BELOW_JACK or loose)


@primitive
def _answer(hand: int, loose: int, to_beat: int, steps: int, danger: int, hasty: int) -> int:
    """The answer to one, two or three cards."""
    size = size_of(to_beat)
    top = highest(cards_of(to_beat)) | (3 if size == 3 else 0)
    if hasty:
        loose = hand
    tops = loose & ranks_with(loose, size) * RANK_BITS & -2 << top
    if not hasty:
        if size == 1 and danger == 1:
            return _group(1 << highest(hand)) if highest(hand) > top else PASS
        unbroken = tops & ~(ranks_with(loose, size + 1) * RANK_BITS) & ~_TWOS
        keeps_twos = steps > (_ENDGAME if size == 1 else _ENDGAME - 1) and danger > _NEARLY_OUT
        tops = unbroken or tops & ~(_TWOS if keeps_twos else 0)
    if not tops:
        return PASS
    if size == 1:
        return _group(tops & -tops)
    cards = loose & whole_rank(lowest(tops))
    while popcount(cards) > size:
        cards &= cards - 1
    return _group(cards)


@primitive
def planned_move(rules: RuleSet, state: State, plans: Plans) -> int:
    """The move of the seat on turn."""
    seat, hand = state.turn, state.hands[state.turn]
    weaker, stronger = plans.weaker[seat], plans.stronger[seat]
    # A planned five that has been played, or has lost a card, is dropped.
    if cards_of(weaker) & ~hand:
        weaker = PASS
    if cards_of(stronger) & ~hand:
        weaker, stronger = PASS, weaker
    if shape_of(state.to_beat) == FIVE:
        if beats(weaker, state.to_beat):
            return weaker
        return stronger if beats(stronger, state.to_beat) else PASS

    loose, hasty = hand & ~weaker & ~stronger, plans.hasty >> seat & 1
    danger = HAND_SIZE  # The fewest cards that a rival holds.
    for other in range(MAX_SEATS):
        if other != seat and state.hands[other]:
            danger = min(danger, popcount(state.hands[other]))
    if state.to_beat:
        steps = fewest_without_fives(loose) + (weaker != PASS) + (stronger != PASS)
        return _answer(hand, loose, state.to_beat, steps, danger, hasty)
    if weaker and weaker & state.required == state.required:
        return weaker
    if stronger and stronger & state.required == state.required:
        return stronger
    return _lead(rules, state, loose, danger, hasty)


@primitive
def play_to_plan(rules: RuleSet, state: State, plans: Plans) -> None:
    """Play the deal to its end."""
    while not state.over:
        apply(rules, state, planned_move(rules, state, plans))
