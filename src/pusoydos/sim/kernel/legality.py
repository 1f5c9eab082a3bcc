"""Which moves are legal. The rule is `limits_on`, and whatever picks or lists a move asks it."""

from typing import NamedTuple

from pusoydos.sim.kernel.answers import NEVER, least_answer, least_without_bombs
from pusoydos.sim.kernel.bits import highest
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.listing import list_shape
from pusoydos.sim.kernel.plays import (
    FOUR,
    PASS,
    SHAPES,
    SINGLE,
    TRIPLE,
    make_play,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State, guards_last_card
from pusoydos.sim.kernel.structs import Ints

_WIDTH = NEVER.bit_length()
_FIELD = (1 << _WIDTH) - 1
_NOTHING = sum(NEVER << _WIDTH * shape for shape in range(SHAPES))
_ANY_SINGLE = _NOTHING ^ NEVER << _WIDTH * SINGLE


class Limits(NamedTuple):
    """What a turn asks of a move."""

    strengths: int
    """What `least` reads: a number for each shape, packed, since indexing a tuple branches."""
    required: int
    """The cards that a play must include."""
    may_pass: bool


@inlined
def _asking(shape: int, strength: int) -> int:
    # The mask changes nothing, but shows the compiler that no other shape's number is touched.
    return (strength & _FIELD) << _WIDTH * shape


@inlined
def least(limits: Limits, shape: int) -> int:
    """The least strength that a play of this shape may have: `NEVER` if the shape is barred."""
    return limits.strengths >> _WIDTH * shape & _FIELD


@inlined
def lead_limits(rules: RuleSet, required: int) -> Limits:
    """The limits on a lead, where the last-card rule does not bind."""
    strengths = _asking(TRIPLE, 0 if rules.triples else NEVER)
    return Limits(strengths | _asking(FOUR, 0 if rules.fours else NEVER), required, False)


@inlined
def limits_of_trick(rules: RuleSet, state: State) -> Limits:
    to_beat = state.to_beat
    if to_beat == PASS:
        return lead_limits(rules, state.required)
    strengths = 0
    for shape in range(SHAPES):
        strengths |= _asking(shape, least_answer(rules, to_beat, shape))
    return Limits(strengths, 0, True)


@inlined
def limits_on(rules: RuleSet, state: State) -> Limits:
    """The limits on the seat on turn, in a deal that is not over."""
    if state.to_beat == PASS and state.giving:
        return Limits(_ANY_SINGLE, 0, False)
    limits = limits_of_trick(rules, state)
    if guards_last_card(rules, state):
        to_spare = highest(state.hands[state.turn]) - least(limits, SINGLE)
        if to_spare >= 0:
            return Limits(limits.strengths + _asking(SINGLE, to_spare), 0, False)
    return limits


@inlined
def has_plain_answers(rules: RuleSet) -> bool:
    """Whether `limits_on` an answer are always its `plain_limits`, which are quicker to find."""
    return not (rules.bombs | rules.last_card)


@inlined
def plain_limits(to_beat: int, shape: int) -> Limits:
    """Given the play's shape as a constant, the compiler can see that all others are barred."""
    others = _NOTHING ^ _asking(shape, NEVER)
    return Limits(others | _asking(shape, least_without_bombs(to_beat, shape)), 0, True)


@inlined
def has_required(limits: Limits, play: int) -> bool:
    return play & limits.required == limits.required


@inlined
def allows(limits: Limits, play: int) -> bool:
    """Whether a play from the mover's hand is legal."""
    return (strength_of(play) >= least(limits, shape_of(play))) & has_required(limits, play)


@primitive
def list_allowed(rules: RuleSet, limits: Limits, shape: int, hand: int, out: Ints, end: int) -> int:
    """Write the legal plays of a shape that is not barred from `out[end]` on; return the end."""
    weakest = make_play(shape, least(limits, shape), 0)
    for index in range(end, list_shape(rules, shape, hand, out, end)):
        out[end] = out[index]
        end += (out[index] >= weakest) & has_required(limits, out[index])
    return end


@primitive
def legal_moves(rules: RuleSet, state: State, out: Ints) -> int:
    """Write the moves of the seat on turn, fewest cards first and any pass last, and count them."""
    if state.over:
        return 0
    limits, count = limits_on(rules, state), 0
    for shape in range(SHAPES):
        if least(limits, shape) != NEVER:
            count = list_allowed(rules, limits, shape, state.hands[state.turn], out, count)
    if limits.may_pass:
        out[count] = PASS
    return count + limits.may_pass
